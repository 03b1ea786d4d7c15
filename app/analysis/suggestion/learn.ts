import { createRandom, sampleIndices } from '../../numeric/random.ts';
import type { SuggestionMethod } from '../../protocol/suggestion.ts';
import type { Steps } from '../steps.ts';
import { DIRECTIONS, fitWeights, FIXED_WEIGHTS, type Lesson, makeLesson, type Weights } from './blend.ts';
import { enquire, evidenceGatherer } from './evidence.ts';
import { dataOf, type HoldOut, holdOut, type Material } from './hold-out.ts';
import {
  arrangeSubjects,
  factorise,
  type Factors,
  foldInto,
  type Subjects,
  widen,
  withoutLinks,
} from './subjects.ts';
import { entriesIn, vectorAt } from './vectors.ts';

/** What is fitted to a corpus once, for all the texts that follow. */
export interface Learnt {
  factors: Factors;
  weights: Weights;
  /** How many held-out documents the weights were fitted on. */
  fittedOn: number;
}

/** The same, arranged for use. */
export interface Knowledge extends Omit<Learnt, 'factors'> {
  subjects: Subjects;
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
export function* learn(material: Material, basis: Basis, seed: number): Steps<Learnt> {
  const { text, links } = material.shelf;
  const unweighted = (factors: Factors): Learnt => ({ factors, weights: FIXED_WEIGHTS, fittedOn: 0 });
  if (basis === 'text') return unweighted(yield* factorise(withoutLinks(text), seed));

  const linked = new Int32Array(links.rows).map((_, row) => row).filter((row) => entriesIn(links, row) > 0);
  const count = Math.min(MOST_HELD, Math.floor(HELD_SHARE * linked.length));
  if (count < FEWEST_HELD) return unweighted(yield* factorise(dataOf(material), seed));

  const held = sampleIndices(linked.length, count, createRandom(seed)).map((at) => linked[at]);
  const split = holdOut(material, held);
  const ofRest = yield* factorise(dataOf(split.rest), seed);
  const weights = yield* learnWeights(split, ofRest, seed);
  const factors = yield* factorise(dataOf(material), seed, widen(ofRest.H, text.rows, split.kept));
  return { factors, weights, fittedOn: count };
}

export function arrange({ factors, ...rest }: Learnt): Knowledge {
  return { ...rest, subjects: arrangeSubjects(factors) };
}

function* learnWeights(split: HoldOut, factors: Factors, seed: number): Steps<Weights> {
  const { rest, texts, answers } = split;
  const gather = evidenceGatherer(rest.shelf, arrangeSubjects(factors));
  const H = foldInto(factors, texts);
  const random = createRandom(seed);
  const lessons: Record<keyof Weights, Lesson[]> = { citations: [], citers: [] };
  for (let held = 0; held < texts.rows; held++) {
    yield { stage: 'Learning from the citations', done: held, total: texts.rows };
    const family = split.relatives(held);
    const evidence = gather(enquire(rest.shelf, vectorAt(texts, held), vectorAt(H, held), family));
    for (const direction of DIRECTIONS) {
      const right = vectorAt(answers[direction], held).indices;
      if (right.length > 0) lessons[direction].push(makeLesson(evidence, right, family, random));
    }
  }
  return { citations: yield* fitWeights(lessons.citations), citers: yield* fitWeights(lessons.citers) };
}
