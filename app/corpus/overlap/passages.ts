import type { Span } from '../../protocol/documents.ts';

/** These scripts put no spaces between words, so a line may be wrapped after any letter. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+`, 'gv');

/** Fewer words in a row are often shared by chance. */
const PASSAGE_WORDS = 8;

export function foldedWords(text: string): string[] {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}

/** Every run of `length` words, with its place. Quote marks, wrapping, punctuation and letter case are left out. */
export function* passagesOf(text: string, length = PASSAGE_WORDS): Generator<Span & { words: string }> {
  const found = [...text.matchAll(WORD)];
  const words = found.map(([word]) => word.normalize().toLowerCase());
  for (let end = length; end <= found.length; end++) {
    const last = found[end - 1];
    yield {
      words: words.slice(end - length, end).join(' '),
      start: found[end - length].index,
      end: last.index + last[0].length,
    };
  }
}

/** The first place at which `text` has `length` or more words in a row of `source`. */
export function findQuotedPassage(source: string, text: string, length = PASSAGE_WORDS): Span | undefined {
  const known = new Set(passagesOf(source, length).map(({ words }) => words));
  let found: Span | undefined;
  for (const { words, start, end } of passagesOf(text, length)) {
    if (known.has(words)) found = { start: found?.start ?? start, end };
    else if (found) break;
  }
  return found;
}
