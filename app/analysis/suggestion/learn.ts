import { createRandom, sampleIndices } from '../../numeric/random.ts';
import type { SuggestionMethod } from '../../protocol/suggestion.ts';
import type { Steps } from '../steps.ts';
import { DIRECTIONS, fitWeights, FIXED_WEIGHTS, type Example, makeExample, type Weights } from './blend.ts';
import { makeQuery, featureExtractor } from './features.ts';
import { dataOf, type HoldOut, holdOut, type FactorInput } from './hold-out.ts';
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

/**
 * A document that the factors have seen is found too easily, so the weights are learnt on documents that were
 * held out with all their links. Those then join the factors in a few more iterations.
 */
export function* learn(factorInput: FactorInput, basis: Basis, seed: number): Steps<RankerWeights> {
  const { text, links } = factorInput.tfidfIndex;
  const unweighted = (factors: Factors): RankerWeights => ({ factors, weights: FIXED_WEIGHTS, fittedOn: 0 });
  if (basis === 'text') return unweighted(yield* factorise(withoutLinks(text), seed));

  const linked = new Int32Array(links.rows).map((_, row) => row).filter((row) => entriesIn(links, row) > 0);
  const count = Math.min(MOST_HELD, Math.floor(HELD_SHARE * linked.length));
  if (count < FEWEST_HELD) return unweighted(yield* factorise(dataOf(factorInput), seed));

  const held = sampleIndices(linked.length, count, createRandom(seed)).map((at) => linked[at]);
  const split = holdOut(factorInput, held);
  const ofRest = yield* factorise(dataOf(split.rest), seed);
  const weights = yield* learnWeights(split, ofRest, seed);
  const factors = yield* factorise(dataOf(factorInput), seed, widen(ofRest.H, text.rows, split.kept));
  return { factors, weights, fittedOn: count };
}

export function buildRanker({ factors, ...rest }: RankerWeights): Ranker {
  return { ...rest, subjects: indexTopics(factors) };
}

function* learnWeights(split: HoldOut, factors: Factors, seed: number): Steps<Weights> {
  const { rest, texts, answers } = split;
  const gather = featureExtractor(rest.tfidfIndex, indexTopics(factors));
  const H = foldInto(factors, texts);
  const random = createRandom(seed);
  const examples: Record<keyof Weights, Example[]> = { citations: [], citers: [] };
  for (let held = 0; held < texts.rows; held++) {
    yield { stage: 'Learning from the citations', done: held, total: texts.rows };
    const family = split.relatives(held);
    const evidence = gather(makeQuery(rest.tfidfIndex, vectorAt(texts, held), vectorAt(H, held), family));
    for (const direction of DIRECTIONS) {
      const right = vectorAt(answers[direction], held).indices;
      if (right.length > 0) examples[direction].push(makeExample(evidence, right, family, random));
    }
  }
  return { citations: yield* fitWeights(examples.citations), citers: yield* fitWeights(examples.citers) };
}
