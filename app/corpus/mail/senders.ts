// Senders that a program has hidden behind an address of its own.

import type { Party } from '../../protocol/records.ts';
import type { Headers } from './headers.ts';

type Parse = (value: string) => Party[];

/** `Ada via List` from Mailman, Google Groups and others; `Ada (via list Mailing List)` from Sympa; Yahoo's `Ada ada@… [list]`. */
const REWRITTEN = /^['"]?(.{1,200}?)['"]?(?: \(?via (.+?)\)?| ([^\s@]+@[^\s@]+) \[.+\])$/;
const LIST_FIELDS = ['list-id', 'list-post', 'mailing-list', 'x-beenthere', 'x-original-from'];

export function trueSender(sender: Party, headers: Headers, parse: Parse): Party {
  return sender.address === 'mailer-daemon'
    ? readpstSender(sender, headers)
    : listWriter(sender, headers, parse);
}

/** readpst writes MAILER-DAEMON for any sender who has only an Exchange address, and puts that in a header of its own. */
function readpstSender(sender: Party, headers: Headers): Party {
  const exchange = headers.get('x-libpst-forensic-sender')?.[0].toLowerCase();
  if (exchange === undefined && !headers.get('content-type')?.[0].includes('LibPST')) return sender;
  return { ...sender, address: exchange && /^\/o=|@/.test(exchange) ? exchange : '' };
}

/** Where no header has the writer's address it stays empty, since the list's would make all its writers one person. */
function listWriter(sender: Party, headers: Headers, parse: Parse): Party {
  const match: (string | undefined)[] | null = REWRITTEN.exec(sender.name);
  if (!match) return sender;
  const [, written = '', list = '', inName] = match;
  const lists = LIST_FIELDS.flatMap((field) => headers.get(field) ?? [])
    .join()
    .toLowerCase();
  const listed = (field: string): Party[] => (headers.get(field) ?? []).flatMap(parse);
  const isNamedForList = sender.address.startsWith(`${list.toLowerCase()}@`);
  const isSentTo = [...listed('to'), ...listed('cc')].some(({ address }) => address === sender.address);
  if (lists === '' && !isNamedForList && !isSentTo) return sender;

  const name = written.replace(/-{3}$/, '');
  const isPerson = ({ address }: Party): boolean => address.includes('@') && address !== sender.address;
  const replyTo = listed('reply-to').filter(isPerson);
  const writer =
    [...listed('x-original-from'), ...listed('x-original-sender'), ...listed('x-mailfrom')].find(isPerson) ??
    // Mailman adds the writer to Reply-To or, where that must stay the list's, to Cc.
    [...replyTo, ...listed('cc')].find((party) => isPerson(party) && party.name === name) ??
    replyTo.find(({ address }) => !lists.includes(address));
  if (!writer && !inName && !isNamedForList && !isSentTo && !lists.includes(sender.address)) return sender;
  return { role: 'from', address: inName?.toLowerCase() ?? writer?.address ?? '', name };
}
