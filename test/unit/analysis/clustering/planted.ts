import type { Data, Settings } from '../../../../app/analysis/clustering/data.ts';
import { tfidf } from '../../../../app/analysis/tfidf.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { emptySparse, fromEntries, undirected } from '../../../../app/numeric/sparse.ts';

export const WORDS_PER_SUBJECT = 30;
const WORDS_PER_DOCUMENT = 20;
const PEOPLE_PER_SUBJECT = 6;

interface Plan {
  /** The share of words that are the subject's own. The others are any subject's. */
  words?: number;
  /** The same of links. */
  ties?: number;
  links?: 'citations' | 'people' | 'none';
  /** Subjects 0 and 1 draw this share of their words from each other, as do 2 and 3. */
  kinship?: number;
}

/** Documents of subjects that have these sizes. Term t belongs to subject ⌊t / WORDS_PER_SUBJECT⌋. */
export function plant(
  sizes: number[],
  { words = 0.8, ties = 0.9, links = 'citations', kinship = 0 }: Plan = {},
) {
  const random = createRandom(7);
  const truth = Int32Array.from(sizes.flatMap((size, subject) => Array<number>(size).fill(subject)));
  const n = truth.length;
  const subjectFor = (document: number, purity: number) =>
    truth[random() < purity ? document : randomInteger(random, n)];
  const draw = (each: number, columns: number, pick: (document: number) => number) => {
    const rows = Array.from({ length: n * each }, (_, entry) => Math.floor(entry / each));
    return { rows, picked: rows.map(pick), columns };
  };
  const terms = draw(WORDS_PER_DOCUMENT, sizes.length * WORDS_PER_SUBJECT, (document) => {
    const subject = subjectFor(document, words) ^ Number(random() < kinship);
    return subject * WORDS_PER_SUBJECT + randomInteger(random, WORDS_PER_SUBJECT);
  });
  const cited = draw(3, n, (document) => {
    const subject = subjectFor(document, ties);
    return truth.indexOf(subject) + randomInteger(random, sizes[subject]);
  });
  const people = draw(
    3,
    sizes.length * PEOPLE_PER_SUBJECT,
    (document) => subjectFor(document, ties) * PEOPLE_PER_SUBJECT + randomInteger(random, PEOPLE_PER_SUBJECT),
  );
  const data: Data = {
    text: tfidf(fromEntries(n, terms.columns, terms.rows, terms.picked)),
    citations:
      links === 'citations' ? undirected(fromEntries(n, n, cited.rows, cited.picked)) : emptySparse(n, n),
    incidence:
      links === 'people' ? fromEntries(people.columns, n, people.picked, people.rows) : emptySparse(0, n),
  };
  return { data, truth };
}

export const PAPER = { plain: true, paper: true, solver: 'pivoting', starts: 1 } as const;

export function settings(k: number, changes: Partial<Settings> = {}): Settings {
  return { k, seed: 0, starts: 4, balance: 0.5, plain: false, paper: false, solver: 'hals', ...changes };
}
