import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { selectRows } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { BackTest, BackTestRow } from '../../protocol/evaluation.ts';
import { meanRetrieval, type Retrieval, ROC_RATES, scoreRetrieval } from '../metrics/retrieval.ts';
import type { Steps } from '../steps.ts';
import { makeQuery } from './features.ts';
import { holdOut, type FactorInput } from './hold-out.ts';
import { buildRanker, BASES, learn } from './learn.ts';
import { createScorer, placeTexts } from './methods.ts';
import { entriesIn, vectorAt } from './vectors.ts';

const CONTENDERS: Pick<BackTestRow, 'method' | 'compare'>[] = [
  { method: 'blend', compare: null },
  { method: 'joint', compare: 'cosine' },
  { method: 'joint', compare: 'product' },
  { method: 'nmf1', compare: 'cosine' },
  { method: 'nmf1', compare: 'product' },
  { method: 'nmf2', compare: 'cosine' },
  { method: 'nmf2', compare: 'product' },
  { method: 'tfidf', compare: null },
  { method: 'words', compare: null },
];

/** Each query is ranked against the whole corpus, so their number must not grow with it. */
const MOST_QUERIES = 1000;

interface Plan {
  /** Ascending rows. */
  held: Int32Array;
  seed: number;
}

/** Holds out some documents with all their links, and scores each method on finding those links. */
export function* backTest(factorInput: FactorInput, { held, seed }: Plan): Steps<BackTest> {
  const split = holdOut(factorInput, held);
  const { tfidfIndex } = split.rest;
  const answers = split.answers.links;
  const linked = new Int32Array(answers.rows)
    .map((_, row) => row)
    .filter((row) => entriesIn(answers, row) > 0);
  if (linked.length === 0)
    throw new SkeinError(
      'input',
      'None of the held-out documents has a citation to find; hold out more of them.',
    );
  const queries = sampleIndices(linked.length, MOST_QUERIES, createRandom(seed)).map((at) => linked[at]);
  const texts = selectRows(split.texts, queries);

  const ranker = {
    joint: buildRanker(yield* learn(split.rest, 'joint', seed)),
    text: buildRanker(yield* learn(split.rest, 'text', seed)),
  };

  const rows: BackTestRow[] = [];
  for (const [method, variants] of Map.groupBy(CONTENDERS, (contender) => contender.method)) {
    const basis = BASES[method];
    const placement = yield* placeTexts(tfidfIndex, method, basis && ranker[basis], texts);
    const scorers = variants.map(({ compare }) =>
      createScorer(tfidfIndex, placement, { method, compare: compare ?? 'cosine' }),
    );
    const results = variants.map((): Retrieval[] => []);
    for (const [at, row] of queries.entries()) {
      const done = rows.length * queries.length + at * variants.length;
      yield { stage: 'Looking for the held-out citations', done, total: CONTENDERS.length * queries.length };
      const query = makeQuery(
        tfidfIndex,
        vectorAt(texts, at),
        vectorAt(placement.H, at),
        split.relatives(row),
        split.openings[row],
      );
      const right = vectorAt(answers, row).indices;
      scorers.forEach((score, variant) => results[variant].push(scoreRetrieval(score(query), right)));
    }
    rows.push(
      ...variants.map((contender, variant) => ({ ...contender, ...meanRetrieval(results[variant]) })),
    );
  }
  const links = queries.reduce((sum, query) => sum + entriesIn(answers, query), 0);
  return { heldOut: answers.rows, queries: queries.length, links, rates: ROC_RATES, rows };
}
