import type { Party } from '../../protocol/records.ts';
import { wordsOf } from '../../query/words.ts';
import { FIELDS, SEPARATOR } from '../cleaning/header-words.ts';
import { headOf, isBlank, type Line } from '../cleaning/lines.ts';

const field = (...names: string[]): RegExp => new RegExp(`^\\*?(?:${names.join('|')})\\s?\\*?[:：]`, 'i');
const FROM = field(FIELDS.from);
const BELOW_SENDER = field(FIELDS.to, FIELDS.copy, FIELDS.subject);
const OTHER = field(FIELDS.sent, FIELDS.date, FIELDS.other);

/** The part of the header above a line that says who wrote it, without its recipients. */
function senderAbove(text: string, lines: Line[], first: number): string {
  let heads: string[] = [];
  for (let at = first - 1; at >= 0; at--) {
    if (isBlank(lines[at])) continue;
    const head = headOf(text, lines[at]);
    SEPARATOR.lastIndex = 0;
    if (lines[at].kind !== 'header' || SEPARATOR.test(head)) break;
    // Notes gives a name and a time with no From. Any field above those is another message's.
    const isWhole = heads.some((line) => /\d:\d\d/.test(line));
    if (FROM.test(head) && !isWhole) return head;
    if (BELOW_SENDER.test(head)) {
      if (isWhole) break;
      heads = [];
    } else if (!OTHER.test(head)) heads.unshift(head);
  }
  return heads.join(' ');
}

/** Whether the header above a line gives the sender's address or full name. */
export function isAttributedTo(
  { name, address }: Pick<Party, 'name' | 'address'>,
  text: string,
  lines: Line[],
  first: number,
): boolean {
  const written = new Set(wordsOf(senderAbove(text, lines, first)));
  return [address, address.split('@')[0], name].some((spelling) => {
    const words = wordsOf(spelling).filter(({ length }) => length > 1);
    return words.length > 1 && words.every((word) => written.has(word));
  });
}
