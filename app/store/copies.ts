// How a record relates to the stored document that it repeats.

import type { DocumentRecord, Party } from '../protocol/records.ts';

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

/** Lists add footers to a message, and mail programs wrap it and spell its links in their own ways. */
function sameWording(first: string, second: string): boolean {
  if (first === second) return true;
  const [left, right] = [first, second].map((text) =>
    text.replace(/<[^<>]*>|\[[^[\]]*\]|[^\p{L}\p{N}]/gu, ''),
  );
  return left.startsWith(right) || right.startsWith(left);
}

export function compareCopies(
  first: FirstCopy,
  record: DocumentRecord,
): { reason: string; differs?: boolean } {
  const { mail, title, text } = record;
  if (mail && isKeyedByDigest(record)) {
    return sameWording(first.text, text)
      ? { reason: 'Another copy of a message that was kept.' }
      : {
          reason: 'Same Message-ID as a message that was kept, but its text goes on differently.',
          differs: true,
        };
  }
  if (first.key !== record.id && !record.patent && first.text === text)
    return { reason: 'Another copy of a record that was kept.' };
  if (suppliesText(first, record))
    return { reason: 'Same id as an earlier record that had no text; this text was taken.' };
  const differs =
    text === '' ? first.text === '' && !sameWording(first.title, title) : text.trim() !== first.text.trim();
  return differs
    ? { reason: 'Same id as an earlier record but another text; the earlier text was kept.', differs }
    : { reason: 'Same id as an earlier record.' };
}

/** Only the sender's copy shows Bcc, and it may come last. */
export function furtherRecipients(known: Party[], parties: Party[]): Party[] {
  const seen = new Set(known.flatMap(({ address, name }) => [address, name]).filter(Boolean));
  return parties.filter(
    ({ role, address, name }) => role !== 'from' && !seen.has(address) && !seen.has(name),
  );
}
