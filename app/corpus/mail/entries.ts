import { SkeinError } from '../../protocol/errors.ts';
import { MAX_MESSAGE_NESTING } from '../../protocol/limits.ts';
import { addMark } from './marks.ts';
import type { DocumentRecord, Origin } from '../../protocol/records.ts';
import { reasonOf } from '../sources/faults.ts';
import { completeBody } from './body.ts';
import { addressingOf, fingerprintsOf } from './fingerprints.ts';
import type { Parsed, RawMessage } from './items.ts';
import { addEnvelope } from './journal.ts';
import { dateOfSeparator } from './mbox.ts';
import { borrowDate, type Message } from './message.ts';
import { readMessage } from './mime.ts';
import { formOf, packOriginal, packPart } from './parts.ts';

interface Context {
  origin: Origin;
  label?: string;
  /** The ids of the messages that this one is attached to, outermost first. */
  parents: string[];
  enclosing?: Message;
  /** What each record was made from. Bytes are packed last, when all that they carry is known. */
  messages: Map<DocumentRecord, Message>;
}

export function parseRaw({ origin, bytes, label, frame, isTransient }: RawMessage): Promise<Parsed[]> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const read = async (): Promise<Message> => {
    const message = await readMessage(buffer);
    if (frame && message.date === null)
      borrowDate(message, dateOfSeparator(frame.separator), 'date-from-separator');
    message.received = { form: formOf(buffer), bytes: buffer };
    return message;
  };
  return entriesOf(read, origin, { label, frame, isTransient });
}

/** One entry for a message and one for each message attached to it. A fault becomes a `failed` entry. */
export async function entriesOf(
  read: () => Promise<Message>,
  origin: Origin,
  { label, frame, isTransient }: Pick<RawMessage, 'label' | 'frame' | 'isTransient'> = {},
): Promise<Parsed[]> {
  const entries: Parsed[] = [];
  const messages: Context['messages'] = new Map();
  await collect(entries, read, { origin, label, parents: [], messages });
  for (const [record, { mail, files, parts, received }] of messages) {
    if (mail.attachments.length > 0)
      record.files = mail.attachments.map((name, at) => ({
        name,
        content: files[at] && packPart(files[at]),
      }));
    if (!received || isTransient) continue;
    record.original = packOriginal(received, parts);
    if (mail.attachedTo === undefined) record.original.frame = frame;
  }
  return entries;
}

async function collect(entries: Parsed[], read: () => Promise<Message>, context: Context): Promise<void> {
  try {
    if (context.parents.length > MAX_MESSAGE_NESTING) {
      throw new SkeinError(
        'limit',
        `Messages are attached to each other more than ${MAX_MESSAGE_NESTING} deep.`,
      );
    }
    const message = await read();
    if (message.exclusion)
      entries.push({ type: 'excluded', origin: context.origin, reason: message.exclusion });
    else await collectDocument(entries, message, context);
  } catch (error) {
    entries.push({ type: 'failed', origin: context.origin, reason: reasonOf(error) });
  }
}

async function collectDocument(entries: Parsed[], message: Message, context: Context): Promise<void> {
  const { label, parents, messages } = context;
  await completeBody(message);
  if (context.enclosing) addEnvelope(message, context.enclosing);
  const { title, text, html, date, parties, mail, fields, archive, aliases = [] } = message;
  const isLost = (words: string): boolean => words.includes('\ufffd');
  if ([title, text, ...mail.attachments].some(isLost) || parties.some(({ name }) => isLost(name)))
    addMark(mail, 'unreadable');
  const origin = archive && !context.origin.custodian ? { ...context.origin, ...archive } : context.origin;
  const addressing = addressingOf(message);
  const fingerprints = fingerprintsOf(message, addressing);
  const [id] = fingerprints;
  mail.attachedTo = parents.at(-1);
  for (const [exchange, address] of aliases) entries.push({ type: 'alias', exchange, address });
  const document: DocumentRecord = {
    kind: 'mail',
    id,
    fingerprints,
    addressing,
    exportedAs: message.exportedAs,
    title,
    text,
    html,
    date,
    label,
    parties,
    cites: [],
    mail,
    fields,
  };
  entries.push({ type: 'document', origin, document });
  messages.set(document, message);
  for (const [index, read] of message.attached.entries()) {
    const position = `${origin.position}, attached message ${index + 1}`;
    await collect(entries, read, {
      origin: { ...origin, position },
      label,
      parents: [...parents, id],
      enclosing: message,
      messages,
    });
  }
}
