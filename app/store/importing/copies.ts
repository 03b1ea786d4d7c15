// How a record relates to the stored document that it repeats.

import type { DocumentRecord, Party } from '../../protocol/records.ts';
import { addedFooter, wordingOf } from './wording.ts';

export interface FirstCopy {
  key: string;
  title: string;
  text: string;
  claims: string;
}

/** A message is known by one of its digests; a row of a table has an id of its own, mail or not. */
export function isKeyedByDigest({ id, fingerprints }: DocumentRecord): boolean {
  return fingerprints.includes(id);
}

export function suppliesText(first: FirstCopy, { text }: DocumentRecord): boolean {
  return first.text === '' && first.claims === '' && text !== '';
}

function sameWording(first: string, second: string): boolean {
  const [left, right] = [first, second].map(wordingOf);
  return left.startsWith(right) || right.startsWith(left);
}

/** `footer` is what a copy of a message adds to the end of its text. */
export function compareCopies(
  first: FirstCopy,
  record: DocumentRecord,
): { reason: string; cause?: 'other-text'; differs?: boolean; footer?: string } {
  const { mail, title, text } = record;
  if (mail && isKeyedByDigest(record)) {
    const footer = first.key !== record.id && first.text !== '' && addedFooter(first.text, text);
    return footer
      ? { reason: 'Another copy of a message that was kept; its footer was added to the text.', footer }
      : { reason: 'Another copy of a message that was kept.' };
  }
  if (!mail && record.files) return { reason: 'Another copy of a file that was kept.' };
  if (first.key !== record.id && !record.patent && first.text === text)
    return { reason: 'Another copy of a record that was kept.' };
  if (suppliesText(first, record))
    return { reason: 'Same id as an earlier record that had no text; this text was taken.' };
  const differs =
    text === '' ? first.text === '' && !sameWording(first.title, title) : text.trim() !== first.text.trim();
  return differs
    ? {
        reason: 'Same id as an earlier record but another text; the earlier text was kept.',
        cause: 'other-text',
        differs,
      }
    : { reason: 'Same id as an earlier record.' };
}

/** Only the sender's copy shows Bcc, and it may come last. */
export function furtherRecipients(known: Party[], parties: Party[]): Party[] {
  const seen = new Set(known.flatMap(({ address, name }) => [address, name]).filter(Boolean));
  const further = parties.filter(
    ({ role, address, name }) => role !== 'from' && !seen.has(address) && !seen.has(name),
  );
  const having = (list: Party[], role: Party['role']): Set<string> =>
    new Set(list.filter((party) => party.role === role).map(({ address, name }) => address || name));
  // Format 1 kept someone who is in both To and Cc only in To.
  const inBoth = having(parties, 'cc').intersection(having(parties, 'to')).difference(having(known, 'cc'));
  const copied = known.filter(({ role, address, name }) => role === 'to' && inBoth.has(address || name));
  return [...further, ...copied.map((party): Party => ({ ...party, role: 'cc' }))];
}
