import type { Message } from './message.ts';
import { createParty } from './parties.ts';

const RECIPIENT = /^(To|Cc|Bcc|Recipient): *([^\s,]+@[^\s,]+)(, *(?:Expanded|Forwarded):.*)?/gim;
/** Exchange 2003 lists everyone under one heading. */
const LISTED = /<smtp:([^<>\s]+)>/gi;

/** Where `report` is an Exchange journal report of `enclosed`, gives the message the recipients of its envelope. */
export function addEnvelope(enclosed: Message, { text }: Message): void {
  if (!/^\s*Sender:/.test(text)) return;
  const id = /^Message-ID:\s*<?([^\s<>]+)/im.exec(text)?.[1];
  if (!id || id !== enclosed.mail.messageId) return;
  const shown = new Set(enclosed.parties.filter(({ role }) => role !== 'from').map(({ address }) => address));
  const others: string[] = [];
  for (const match of text.matchAll(RECIPIENT)) {
    const party = createParty('bcc', match[2], '');
    if (shown.has(party.address)) continue;
    shown.add(party.address);
    const field = match[1].toLowerCase();
    const redirection = match.at(3) ?? '';
    // The members of a list that stands in To or Cc were not hidden.
    if (field === 'bcc' || (field === 'recipient' && !redirection)) enclosed.parties.push(party);
    else others.push(party.address + redirection);
  }
  for (const [, address] of text
    .split(/^Recipients:/m)
    .at(1)
    ?.matchAll(LISTED) ?? []) {
    if (!shown.has(address.toLowerCase())) others.push(address.toLowerCase());
  }
  if (others.length > 0) enclosed.fields['Also delivered to'] = others.join('; ');
}
