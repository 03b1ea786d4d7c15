import { Readable } from 'node:stream';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { MAX_MESSAGE_NESTING } from '../../../protocol/limits.ts';
import { completeBody } from '../../mail/body.ts';
import { splitMbox } from '../../mail/mbox.ts';
import type { Message } from '../../mail/message.ts';
import { readMessage } from '../../mail/mime.ts';
import { readMsg } from '../../mail/outlook/msg.ts';
import { readTnef } from '../../mail/outlook/tnef.ts';
import { damaged, type Reading } from './reading.ts';

const ROLES = { from: 'From', to: 'To', cc: 'Cc', bcc: 'Bcc' };

/** A saved message or a winmail.dat: its heading and body, and its files as members. */
export async function readSavedMessage(bytes: Buffer, type: string): Promise<Reading> {
  const message = await (type === 'tnef'
    ? readTnef(bytes, 0)
    : type === 'msg'
      ? readMsg(bytes, 0, true)
      : readMessage(withoutSeparator(bytes)));
  const members: NamedFile[] = [];
  return {
    text: await textOf(message, members, 0),
    members,
    title: message.title,
    author: peopleOf(message, 'from'),
    date: message.date ?? undefined,
    ...(message.exclusion?.includes('contact') && {
      outcome: 'unsupported',
      reason: 'It is an Outlook contact, of which only the name and notes are read.',
    }),
    ...(message.mail.marks?.includes('encrypted') && {
      outcome: 'encrypted',
      reason: 'The message is encrypted.',
    }),
  };
}

export async function readMailbox(bytes: Buffer): Promise<Reading> {
  const members: NamedFile[] = [];
  for await (const found of splitMbox(Readable.from([bytes]))) {
    if (!found) throw damaged();
    members.push({ name: `message ${members.length + 1}.eml`, bytes: found.bytes });
  }
  return { members };
}

function withoutSeparator(bytes: Buffer): Buffer {
  return bytes.subarray(
    /^(?:\xef\xbb\xbf)?(?:From [^\n]*\n)?/.exec(bytes.toString('latin1', 0, 1024))?.[0].length,
  );
}

function peopleOf({ parties }: Message, wanted: string): string {
  const people = parties.filter(({ role }) => role === wanted);
  return people
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join(', ');
}

async function textOf(message: Message, members: NamedFile[], depth: number): Promise<string> {
  if (depth > MAX_MESSAGE_NESTING) throw damaged();
  await completeBody(message);
  const heading = [
    ...Object.entries(ROLES).map(([role, label]) => [label, peopleOf(message, role)]),
    ['Date', message.date === null ? '' : new Date(message.date).toUTCString()],
    ['Subject', message.title],
  ].flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  const texts = [heading.join('\n'), message.text];
  for (const [index, file] of message.files.entries())
    if (file) members.push({ name: message.mail.attachments[index], bytes: file.bytes });
  // Outlook keeps an attached message in its own structures, and not as a file.
  if (message.files.includes(undefined))
    for (const read of message.attached) texts.push(await textOf(await read(), members, depth + 1));
  return texts.join('\n\n');
}
