import { type Bags, bagsOf } from './bags.ts';
import { foldCase, isAlwaysStopped, type Language, LANGUAGES, stemIn, stoppedIn } from './languages.ts';
import { MAIL_STOP_WORDS, PATENT_STOP_WORDS } from './stop-words.ts';

/** How a corpus is written. It is saved, so that a new text is read as the corpus was. */
export interface Wording {
  /** Assumed for a document that is too short to tell. */
  language: Language;
  mail: boolean;
  patents: boolean;
}

export interface Spelling {
  text: string;
  /** Without case. */
  word: string;
  stoppedIn: readonly number[];
  /** A stop word that tells of the language, as single letters, names and abbreviations do not. */
  telling: boolean;
  /** The language that it was last read in, and its term there. */
  language: number;
  term: number;
  /** In how many documents it was counted. */
  uses: number;
}

export const NO_TERM = -1;

/** Keeps the heap in bounds where a corpus is full of codes. Spellings first seen after this are passed over. */
const MAX_SPELLINGS = 4_000_000;
const PASSED_OVER: Spelling = {
  text: '',
  word: '',
  stoppedIn: [],
  telling: false,
  language: -1,
  term: NO_TERM,
  uses: 0,
};
const WORD_LENGTH = { min: 2, max: 40 };
/** Order numbers and the like; CO2 and H264 pass. */
const CODE = /\d{4}|\d\D+\d+\D+\d/;

/** To overrule the corpus's language, another needs this many distinct stop words, this share, and this lead. */
const EVIDENCE = { words: 3, share: 0.15, lead: 1.5 };

/** Turns spellings into terms, which are stems numbered in order of first sight. */
export class Lexicon {
  readonly stems: string[] = [];
  readonly #wording: Wording;
  readonly #terms = new Map<string, number>();
  readonly #spellings = new Map<string, Spelling>();
  readonly #votes = new Int32Array(LANGUAGES.length);

  constructor(wording: Wording) {
    this.#wording = wording;
  }

  lookUp(text: string): Spelling {
    let spelling = this.#spellings.get(text);
    if (spelling) return spelling;
    if (this.#spellings.size === MAX_SPELLINGS) return PASSED_OVER;
    const word = foldCase(text);
    const languages = stoppedIn(word);
    const telling = languages.length > 0 && text === word && word.length > 1;
    spelling = { text, word, stoppedIn: languages, telling, language: -1, term: NO_TERM, uses: 0 };
    this.#spellings.set(text, spelling);
    return spelling;
  }

  spellingsOf({ spellings }: Bags): Spelling[] {
    return spellings ? spellings.split(' ').map((text) => this.lookUp(text)) : [];
  }

  /** The position in `LANGUAGES` of the one whose stop words fill most of this row. */
  languageOf(spellings: Spelling[], { counts }: Bags, row: number): number {
    return this.languageAmong(
      spellings,
      counts.indices.subarray(counts.offsets[row], counts.offsets[row + 1]),
    );
  }

  /** The same for a text that has the spellings at these positions. */
  languageAmong(spellings: Spelling[], present: Int32Array | number[]): number {
    const votes = this.#votes.fill(0);
    for (const at of present) {
      const { telling, stoppedIn } = spellings[at];
      if (telling) for (const language of stoppedIn) votes[language]++;
    }
    const usual = LANGUAGES.indexOf(this.#wording.language);
    const most = votes.reduce((a, b) => Math.max(a, b));
    const needed = Math.max(
      EVIDENCE.words,
      EVIDENCE.lead * votes[usual],
      EVIDENCE.share * Math.min(present.length, 100),
    );
    return most >= needed ? votes.indexOf(most) : usual;
  }

  termOf(spelling: Spelling, language: number): number {
    if (spelling.language !== language) {
      spelling.language = language;
      const stopped = spelling.stoppedIn.includes(language) || this.#isNoise(spelling.word);
      spelling.term = stopped ? NO_TERM : this.#number(stemIn(LANGUAGES[language], singular(spelling)));
    }
    return spelling.term;
  }

  #isNoise(word: string): boolean {
    const { mail, patents } = this.#wording;
    if (word.length < WORD_LENGTH.min || word.length > WORD_LENGTH.max) return true;
    if (isAlwaysStopped(word) || CODE.test(word)) return true;
    return (mail && MAIL_STOP_WORDS.has(word)) || (patents && PATENT_STOP_WORDS.has(word));
  }

  #number(stem: string): number {
    let term = this.#terms.get(stem);
    if (term === undefined) this.#terms.set(stem, (term = this.stems.push(stem) - 1));
    return term;
  }
}

/** Snowball leaves the s on RTOs and CPUs. */
function singular({ text, word }: Spelling): string {
  return /^\p{Lu}{2,}s$/u.test(text) ? word.slice(0, -1) : word;
}

const DRAFTING = /\b(?:wherein|comprising|invention)\b/i;

/** From a sample of the corpus. Patents are also known by their style, since they often come as a plain table. */
export function surveyWording(sample: string[], kinds: ReadonlySet<string>): Wording {
  const mail = kinds.has('mail');
  const drafted = sample.filter((text) => DRAFTING.test(text)).length;
  const patents = kinds.has('patent') || (!mail && drafted > sample.length / 5);

  const lexicon = new Lexicon({ language: 'en', mail, patents });
  const bags = bagsOf(sample);
  const spellings = lexicon.spellingsOf(bags);
  const documents = LANGUAGES.map(() => 0);
  sample.forEach((_, row) => documents[lexicon.languageOf(spellings, bags, row)]++);
  return { language: LANGUAGES[documents.indexOf(Math.max(...documents))], mail, patents };
}
