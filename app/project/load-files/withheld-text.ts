// The words that withheld documents are the source of, and where else they stand.

import { readLayout } from '../../corpus/cleaning/layout.ts';
import { DISCLAIMER_OPENING, LEGEND, readsAsDisclaimer } from '../../corpus/cleaning/legends.ts';
import { ownSpans } from '../../corpus/cleaning/own-text.ts';
import { keptSpans } from '../../corpus/cleaning/spans.ts';
import { passagesOf } from '../../corpus/overlap/passages.ts';
import { ENGLISH_STOP_WORDS, MAIL_STOP_WORDS } from '../../corpus/text/stop-words.ts';
import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import type { Party } from '../../protocol/records.ts';
import type { StoredDocument } from '../../store/documents/documents.ts';

/** So many words in a row tell their source anywhere. A shorter sentence does so only where a reply quotes it. */
const LONG_PASSAGE = 8;
/** What a message only passes on is often news, whose stock phrases recur, so it takes so many words. */
const LONG_RUN = 12;
/** A passage needs so many words that are not courtesies, names or the like. */
const TELLING_WORDS = 2;
const END_OF_SENTENCE = / \p{Ll}{3,}[.!?](?:\s|$)/u;
const LEGAL_WORD = /confidential|privileged|intended (?:only|solely|recipient)|addressee|in error/i;

export interface Passage extends Span {
  words: string;
  isLong: boolean;
}

const wordsIn = (text: string): string[] => [...passagesOf(text, 1)].map(({ words }) => words);

/** What the text's own layout marks as quoted, or as a header, signature or disclaimer. */
export function notWritten(text: string): Span[] {
  return keptSpans(text.length, ownSpans(text, []));
}

/** Cleaning drops whatever recurs, as leaked text does, so it is believed only about names and addresses. */
export function signaturesIn({ text, spans }: StoredDocument): RemovedSpan[] {
  return (JSON.parse(spans ?? '[]') as RemovedSpan[]).filter(
    (span) => span.kind === 'signature' && !END_OF_SENTENCE.test(text.slice(span.start, span.end)),
  );
}

/** What a message quotes or forwards, without the headers, signatures and disclaimers in it. */
export function quotedText(text: string): string {
  return readLayout(text)
    .map(({ quoted, kind, content, end }) => (quoted && kind === undefined ? text.slice(content, end) : ''))
    .join('\n');
}

export function writtenParts(document: StoredDocument): string[] {
  const { kind, text, claims } = document;
  if (kind !== 'mail') return [text, claims];
  const written = ownSpans(text, signaturesIn(document));
  // A postscript may stand in what passes for a signature.
  const postscripts = text.match(/^P\.? ?S\b.*(?:\n.+)*/gim) ?? [];
  return [...written.map(({ start, end }) => text.slice(start, end)), ...postscripts];
}

/** No empty line need part a disclaimer from what the sender wrote. */
function withoutDisclaimer(paragraph: string): string {
  const sentences = paragraph.split(/(?<=[.!?]\s|\n)/).filter((sentence) => !LEGEND.test(sentence));
  const isNotice = (at: number): boolean =>
    DISCLAIMER_OPENING.test(sentences[at]) && LEGAL_WORD.test(sentences.slice(at).join(''));
  const opening = sentences.findIndex((_, at) => isNotice(at));
  const isLegal = opening < 0 && readsAsDisclaimer(paragraph);
  const end = isLegal ? sentences.findIndex((sentence) => LEGAL_WORD.test(sentence)) : opening;
  return sentences.slice(0, end < 0 ? undefined : end).join('');
}

/** The passages by which these parts of a document would be known. */
export function tellingPassages(parts: string[], parties: Party[]): Set<string> {
  const names = new Set(parties.flatMap(({ name, address }) => wordsIn(`${name} ${address}`)));
  const isTelling = (word: string): boolean =>
    !(/^[a-z]$/.test(word) || names.has(word) || ENGLISH_STOP_WORDS.has(word) || MAIL_STOP_WORDS.has(word));
  const found = new Set<string>();
  for (const part of parts) {
    const paragraphs = part.split(/\n\s*\n/).map(withoutDisclaimer);
    const sentences = paragraphs
      .flatMap((paragraph) => paragraph.split(/(?<=[.!?])\s|(?<=[。！？])/))
      .map(wordsIn);
    const candidates = [
      ...passagesOf(paragraphs.join('\n'), LONG_PASSAGE).map(({ words }) => words.split(' ')),
      ...sentences.filter(({ length }) => length < LONG_PASSAGE),
    ];
    for (const words of candidates)
      if (words.filter(isTelling).length >= TELLING_WORDS) found.add(words.join(' '));
  }
  return found;
}

/** Of the passages found in a text, those that further ones carry on to a long run, with where that ends. */
export function openingsOfRuns(found: Passage[]): Map<Passage, number> {
  const long = found.filter(({ isLong }) => isLong);
  return new Map(
    long.flatMap((passage, at) => {
      const last = long.at(at + LONG_RUN - LONG_PASSAGE);
      return last && last.start < passage.end ? [[passage, last.end]] : [];
    }),
  );
}

/** Finds any of many passages in one reading of a text. */
export function passageFinder(passages: Set<string>): (text: string) => Passage[] {
  const lengths = new Map<string, Set<number>>();
  for (const passage of passages) {
    const words = passage.split(' ');
    const opening = `${words[0]} ${words[1]}`;
    lengths.set(opening, (lengths.get(opening) ?? new Set<number>()).add(words.length));
  }
  return (text) => {
    const all = [...passagesOf(text, 1)];
    const found: Passage[] = [];
    for (let at = 0; at + 1 < all.length; at++)
      for (const length of lengths.get(`${all[at].words} ${all[at + 1].words}`) ?? []) {
        const run = all.slice(at, at + length);
        const words = run.map((word) => word.words).join(' ');
        if (run.length === length && passages.has(words))
          found.push({
            words,
            start: run[0].start,
            end: run[length - 1].end,
            isLong: length === LONG_PASSAGE,
          });
      }
    return found;
  };
}
