import { bagsOf, spellingsOf } from './bags.ts';
import { foldCase, isAlwaysStopped, type Language, LANGUAGES, stemIn, stoppedIn } from './languages.ts';
import { MAIL_STOP_WORDS, PATENT_STOP_WORDS } from './stop-words.ts';

/** How a corpus is written. It is saved, so that a new text is read as the corpus was. */
export interface Wording {
  /** Assumed for a document that is too short to tell. */
  language: Language;
  mail: boolean;
  patents: boolean;
}

const WORD_LENGTH = { min: 2, max: 40 };
/** Order numbers and the like; CO2 and H264 pass. */
const CODE = /\d{4}|\d\D+\d+\D+\d/;

/** To overrule the corpus's language, another needs this many distinct stop words, this share, and this lead. */
const EVIDENCE = { words: 3, share: 0.15, lead: 1.5 };

/** Tells the language of texts that are made of these spellings. Languages are positions in `LANGUAGES`. */
export class LanguageVote {
  readonly usual: number;
  /** By spelling: those in which it is a stop word. Single letters, names and abbreviations tell nothing. */
  readonly #stoppedIn: (readonly number[])[];
  readonly #votes = new Int32Array(LANGUAGES.length);

  constructor(spellings: string[], usual: Language) {
    this.usual = LANGUAGES.indexOf(usual);
    this.#stoppedIn = spellings.map((text) => stoppedIn(text.length > 1 ? text : ''));
  }

  /** The one whose stop words fill most of a text that has the spellings at these positions. */
  among(present: ArrayLike<number>, start = 0, end = present.length): number {
    const votes = this.#votes.fill(0);
    for (let at = start; at < end; at++) {
      const languages = this.#stoppedIn[present[at]];
      for (let index = 0; index < languages.length; index++) votes[languages[index]]++;
    }
    let best = 0;
    for (let language = 1; language < votes.length; language++)
      if (votes[language] > votes[best]) best = language;
    const needed = Math.max(
      EVIDENCE.words,
      EVIDENCE.lead * votes[this.usual],
      EVIDENCE.share * Math.min(end - start, 100),
    );
    return votes[best] >= needed ? best : this.usual;
  }
}

/** Undefined for a stop word. */
export function stemOf(spelling: string, language: number, wording: Wording): string | undefined {
  const word = foldCase(spelling);
  if (stoppedIn(word).includes(language) || isNoise(word, wording)) return undefined;
  // Snowball leaves the s on RTOs and CPUs.
  return stemIn(LANGUAGES[language], /^\p{Lu}{2,}s$/u.test(spelling) ? word.slice(0, -1) : word);
}

function isNoise(word: string, { mail, patents }: Wording): boolean {
  if (word.length < WORD_LENGTH.min || word.length > WORD_LENGTH.max) return true;
  if (isAlwaysStopped(word) || CODE.test(word)) return true;
  return (mail && MAIL_STOP_WORDS.has(word)) || (patents && PATENT_STOP_WORDS.has(word));
}

const DRAFTING = /\b(?:wherein|comprising|invention)\b/i;

/** From a sample of the corpus. Patents are also known by their style, since they often come as a plain table. */
export function surveyWording(sample: string[], kinds: ReadonlySet<string>): Wording {
  const mail = kinds.has('mail');
  const drafted = sample.filter((text) => DRAFTING.test(text)).length;
  const patents = kinds.has('patent') || (!mail && drafted > sample.length / 5);

  const bags = bagsOf(sample);
  const { offsets, indices } = bags.counts;
  const vote = new LanguageVote(spellingsOf(bags), 'en');
  const documents = LANGUAGES.map(() => 0);
  sample.forEach((_, row) => documents[vote.among(indices, offsets[row], offsets[row + 1])]++);
  return { language: LANGUAGES[documents.indexOf(Math.max(...documents))], mail, patents };
}
