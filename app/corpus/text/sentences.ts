import type { Span } from '../../protocol/documents.ts';
import { LanguageVote, stemOf, type Wording } from './lexicon.ts';
import { OPAQUE, WordScanner } from './scanner.ts';

export interface StemmedSpan extends Span {
  stems: string[];
}

/** What may stand between two words of different sentences. A single line break may only be wrapping. */
const SENTENCE_END = /[.!?]["')\]]?\s|[。！？।؟]|\n[ \t\r>]*\n/;
const ABBREVIATION = /^(?:\p{L}|mrs?|ms|dr|prof|st|vs|no|figs?|eq|al|inc|corp|co|ltd)$/iu;
const CLOSING = /[.!?。！？]/;
/** Lists and claims run on without a full stop, and are cut after this many stems. */
const MAX_STEMS = 60;
/** Keeps the heap in bounds where a corpus is full of codes. */
const REMEMBERED_STEMS = 500_000;

/** Reads single texts as their corpus was read. */
export class TextReader {
  readonly #wording: Wording;
  /** By language and spelling. That of a stop word is empty. */
  readonly #stems: Map<string, string>[] = [];
  readonly #scanner = new WordScanner();
  readonly #languageScanner = new WordScanner();

  constructor(wording: Wording) {
    this.#wording = wording;
  }

  languageOf(text: string): number {
    const { count, starts, ends, hashes } = this.#languageScanner.scan(text);
    const spellings = new Set<string>();
    for (let word = 0; word < count; word++)
      if (hashes[word] !== OPAQUE) spellings.add(text.slice(starts[word], ends[word]));
    const distinct = [...spellings];
    return new LanguageVote(distinct, this.#wording.language).among([...distinct.keys()]);
  }

  stems(text: string, language = this.languageOf(text)): string[] {
    return [...this.sentences(text, { start: 0, end: text.length }, language)].flatMap(({ stems }) => stems);
  }

  /** Those sentences within `part` that have a stem. Finish or drop one iteration before starting the next. */
  *sentences(whole: string, part: Span, language: number): Generator<StemmedSpan> {
    const text = whole.slice(part.start, part.end);
    const { count, starts, ends, hashes } = this.#scanner.scan(text);
    let stems: string[] = [];
    for (let word = 0, first = 0; word < count; word++) {
      const spelling = text.slice(starts[word], ends[word]);
      const stem = hashes[word] === OPAQUE ? undefined : this.#stemOf(spelling, language);
      if (stem) stems.push(stem);
      const gap = text.slice(ends[word], word + 1 < count ? starts[word + 1] : text.length);
      const ended = gap !== ' ' && SENTENCE_END.test(gap) && !(gap === '. ' && ABBREVIATION.test(spelling));
      if (!ended && word + 1 < count && stems.length < MAX_STEMS) continue;
      const end = ends[word] + (CLOSING.test(gap.charAt(0)) ? 1 : 0);
      if (stems.length > 0) yield { stems, start: part.start + starts[first], end: part.start + end };
      [stems, first] = [[], word + 1];
    }
  }

  /** Every word, with a stem unless it is a stop word. `gap` is the text between it and the last. */
  words(text: string, language: number): { spelling: string; stem?: string; gap: string }[] {
    const { count, starts, ends, hashes } = this.#scanner.scan(text);
    const words = [];
    for (let word = 0; word < count; word++) {
      const spelling = text.slice(starts[word], ends[word]);
      words.push({
        spelling,
        stem: hashes[word] === OPAQUE ? undefined : this.#stemOf(spelling, language),
        gap: text.slice(word > 0 ? ends[word - 1] : 0, starts[word]),
      });
    }
    return words;
  }

  #stemOf(spelling: string, language: number): string | undefined {
    const known = (this.#stems[language] ??= new Map<string, string>());
    let stem = known.get(spelling);
    if (stem === undefined) {
      if (known.size === REMEMBERED_STEMS) known.clear();
      known.set(spelling, (stem = stemOf(spelling, language, this.#wording) ?? ''));
    }
    return stem === '' ? undefined : stem;
  }
}
