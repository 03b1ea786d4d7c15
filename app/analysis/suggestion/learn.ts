import type { DenseMatrix } from '../../numeric/dense.ts';
import { createRandom, type Random, shuffle } from '../../numeric/random.ts';
import type { SuggestionMethod } from '../../protocol/suggestion.ts';
import type { Steps } from '../steps.ts';
import { fitWeights, FIXED_WEIGHTS, type Example, makeExample, type Weights } from './blend.ts';
import { makeQuery, featureExtractor } from './features.ts';
import { dataOf, type HoldOut, holdOut, type FactorInput } from './hold-out.ts';
import type { Opening } from './openings.ts';
import {
  indexTopics,
  factorise,
  type Factors,
  foldInto,
  type TopicFactors,
  widen,
  withoutLinks,
} from './topic-factors.ts';
import { entriesIn, vectorAt } from './vectors.ts';

/** What is fitted to a corpus once, for all the texts that follow. */
export interface RankerWeights {
  factors: Factors;
  weights: Weights;
  /** How many held-out documents the weights were fitted on. */
  fittedOn: number;
  /** Of the documents. None where the weights are the fixed ones. */
  openings: Opening[];
}

/** The same, arranged for use. */
export interface Ranker extends Omit<RankerWeights, 'factors'> {
  subjects: TopicFactors;
}

/** Whether the subjects come from the text and the links, or from the text alone. */
export type Basis = 'joint' | 'text';

export const BASES: Record<SuggestionMethod, Basis | undefined> = {
  blend: 'joint',
  joint: 'joint',
  nmf1: 'text',
  nmf2: 'text',
  tfidf: undefined,
  words: undefined,
};

const HELD_SHARE = 0.15;
const MOST_HELD = 600;
const FEWEST_HELD = 10;
/** A small corpus is held out part by part, to give about as many examples as this. */
const EXAMPLES = 1100;

/**
 * A document that the factors have seen is found too easily, so the weights are learnt on documents that were
 * held out with all their links. Those then join the factors in a few more iterations.
 */
export function* learn(factorInput: FactorInput, basis: Basis, seed: number): Steps<RankerWeights> {
  const { text, links } = factorInput.tfidfIndex;
  const unweighted = (factors: Factors): RankerWeights => ({
    factors,
    weights: FIXED_WEIGHTS,
    fittedOn: 0,
    openings: [],
  });
  if (basis === 'text') return unweighted(yield* factorise(withoutLinks(text), seed));

  const linked = new Int32Array(links.rows).map((_, row) => row).filter((row) => entriesIn(links, row) > 0);
  const count = Math.min(MOST_HELD, Math.floor(HELD_SHARE * linked.length));
  if (count < FEWEST_HELD) return unweighted(yield* factorise(dataOf(factorInput), seed));

  const random = createRandom(seed);
  const parts = Math.floor(Math.min(EXAMPLES, linked.length) / count);
  const progress = { stage: 'Learning from the citations', total: parts * count };
  shuffle(linked, random);
  const examples: Example[] = [];
  let start: DenseMatrix | undefined;
  for (let part = 0; part < parts; part++) {
    const split = holdOut(factorInput, linked.slice(part * count, (part + 1) * count).sort());
    const ofRest = yield* factorise(dataOf(split.rest), seed);
    for (const example of examplesOf(split, ofRest, random))
      yield { ...progress, done: examples.push(example) };
    start = widen(ofRest.H, text.rows, split.kept);
  }
  const weights = yield* fitWeights(examples);
  const factors = yield* factorise(dataOf(factorInput), seed, start);
  const fittedOn = examples.length;
  return { factors, weights, fittedOn, openings: fittedOn > 0 ? factorInput.openings : [] };
}

export function buildRanker({ factors, ...rest }: RankerWeights): Ranker {
  return { ...rest, subjects: indexTopics(factors) };
}

function* examplesOf(split: HoldOut, factors: Factors, random: Random): Iterable<Example> {
  const { rest, texts, openings, answers } = split;
  const gather = featureExtractor(rest.tfidfIndex, indexTopics(factors), rest.openings);
  const H = foldInto(factors, texts);
  for (let held = 0; held < texts.rows; held++) {
    if (entriesIn(answers.links, held) === 0) continue;
    const family = split.relatives(held);
    const query = makeQuery(
      rest.tfidfIndex,
      vectorAt(texts, held),
      vectorAt(H, held),
      family,
      openings[held],
    );
    const [citations, citers] = [answers.citations, answers.citers].map(
      (links) => vectorAt(links, held).indices,
    );
    yield makeExample(gather(query), { citations, citers }, family, random);
  }
}
