import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { selectRows } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { BackTest, BackTestRow } from '../../protocol/evaluation.ts';
import { meanRetrieval, type Retrieval, ROC_RATES, scoreRetrieval } from '../metrics/retrieval.ts';
import type { Steps } from '../steps.ts';
import { enquire } from './evidence.ts';
import { holdOut, type Material } from './hold-out.ts';
import { BASES, type Basis, learn } from './learn.ts';
import { createScorer, type Knowledge, placeTexts } from './methods.ts';
import { arrangeSubjects } from './subjects.ts';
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

/** Holds out a `share` of the documents with all their links, and scores each method on finding those links. */
export function* backTest(material: Material, share: number, seed: number): Steps<BackTest> {
  const random = createRandom(seed);
  const { rows: documents } = material.shelf.text;
  const split = holdOut(material, sampleIndices(documents, Math.ceil(share * documents), random));
  const { shelf } = split.rest;
  const answers = split.answers.links;
  const linked = new Int32Array(answers.rows)
    .map((_, row) => row)
    .filter((row) => entriesIn(answers, row) > 0);
  if (linked.length === 0)
    throw new SkeinError(
      'input',
      'None of the held-out documents has a citation to find; hold out more of them.',
    );
  const queries = sampleIndices(linked.length, MOST_QUERIES, random).map((at) => linked[at]);
  const texts = selectRows(split.texts, queries);

  function* know(basis: Basis): Steps<Knowledge> {
    const { factors, weights } = yield* learn(split.rest, basis, seed);
    return { subjects: arrangeSubjects(factors), weights };
  }
  const knowledge = { joint: yield* know('joint'), text: yield* know('text') };

  const rows: BackTestRow[] = [];
  for (const [method, variants] of Map.groupBy(CONTENDERS, (contender) => contender.method)) {
    const basis = BASES[method];
    const placement = yield* placeTexts(shelf, method, basis && knowledge[basis], texts);
    const scorers = variants.map(({ compare }) =>
      createScorer(shelf, method, compare ?? 'cosine', placement),
    );
    const results = variants.map((): Retrieval[] => []);
    for (const [at, held] of queries.entries()) {
      const done = rows.length * queries.length + at * variants.length;
      yield { stage: 'Looking for the held-out citations', done, total: CONTENDERS.length * queries.length };
      const enquiry = enquire(shelf, vectorAt(texts, at), vectorAt(placement.H, at), split.relatives(held));
      const right = vectorAt(answers, held).indices;
      scorers.forEach((score, variant) => results[variant].push(scoreRetrieval(score(enquiry), right)));
    }
    rows.push(
      ...variants.map((contender, variant) => ({ ...contender, ...meanRetrieval(results[variant]) })),
    );
  }
  const links = queries.reduce((sum, held) => sum + entriesIn(answers, held), 0);
  return { heldOut: answers.rows, queries: queries.length, links, rates: ROC_RATES, rows };
}
