// Lists add footers to a message, and mail programs wrap it and spell its links in their own ways.

/** Links, pictures, what a list took out, and an archive's spelling of `@`. */
const CONVERTED =
  /[<[](?:(?:https?|mailto|cid|image|tel|file):[^<>[\]]*|[^\s<>[\]@]+@[^\s<>[\]]+)[>\]]|\[\[[\w ]+\]\]|(?<=\S)\sat\s(?=[\w-]+\.\w)/g;
const LETTER = /[\p{L}\p{N}]/gu;
const RULE = /^[ \t]*(?:[-_=*~+]{2,}|-+ next part -+)[ \t]*\r?$/gm;
const LIST_WORDS = /mailing list|unsubscribe|listinfo/i;
const MAX_FOOTER_CHARACTERS = 2000;

/** Of the same length, so that places in it are places in the text. */
function withoutConverted(text: string): string {
  return text.replace(CONVERTED, (part) => ' '.repeat(part.length));
}

export function wordingOf(text: string): string {
  return withoutConverted(text).replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Where each text first has a letter that the other lacks, or undefined where it has ended by then. */
function divergence(first: string, second: string): (number | undefined)[] {
  const [left, right] = [first, second].map((text) => withoutConverted(text).matchAll(LETTER));
  for (;;) {
    const [a, b] = [left.next().value, right.next().value];
    if (!a || a[0] !== b?.[0]) return [a?.index, b?.index];
  }
}

/** The footer in which the place lies. Two lists' footers may start alike, but so do two signatures. */
function footerAt(text: string, place: number): string | undefined {
  const line = text.lastIndexOf('\n', place) + 1;
  const rule = [...text.matchAll(RULE)].findLast(({ index }) => index <= line);
  const isShort = (start: number): boolean => text.length - start <= MAX_FOOTER_CHARACTERS;
  if (rule && isShort(rule.index)) {
    const isNew = wordingOf(text.slice(rule.index + rule[0].length, place)) === '';
    const paragraph = text.slice(rule.index).split(/\S\s*\n\s*\n(?=\S)/, 1)[0];
    if (isNew || LIST_WORDS.test(paragraph)) return text.slice(rule.index);
  }
  const isOwnLine = wordingOf(text.slice(line, place)) === '';
  const opening = text.slice(line).split('\n', 2).join(' ');
  return isOwnLine && isShort(line) && LIST_WORDS.test(opening) ? text.slice(line) : undefined;
}

/** What a later copy adds to the kept text: nothing (''), or a footer. Undefined where it says something else. */
export function addedFooter(kept: string, later: string): string | undefined {
  if (kept === later) return '';
  const [inKept, inLater] = divergence(kept, later);
  if (inLater === undefined) return '';
  const footer = footerAt(later, inLater);
  if (footer === undefined || inKept === undefined) return footer;
  if (footerAt(kept, inKept) === undefined) return undefined;
  return wordingOf(kept).includes(wordingOf(footer)) ? '' : footer;
}
