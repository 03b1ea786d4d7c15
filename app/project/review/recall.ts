// The random sample of a tag's queue, and how far the review has come.

import { hash } from 'node:crypto';
import { type Draw, drawsNeeded, missedInterval, recallOf } from '../../analysis/review/recall.ts';
import { createRandom, shuffle } from '../../numeric/random.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type {
  DecisionRequest,
  DrawRequest,
  ProgressRequest,
  RecallEstimate,
  TagProgress,
} from '../../protocol/tag-queue.ts';
import type { Change } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { readDecisions, readDraws } from '../../store/review/decisions.ts';
import { findDocuments } from '../search/selection.ts';
import { spellTags } from '../tags/tags.ts';

const CURVE_POINTS = 200;

interface Population {
  documents: Int32Array;
  members: Set<number>;
  id: string;
}

function populationOf(project: Project, skipContained: boolean): Population {
  return project.cached('recall population', ['corpus'], skipContained, () => {
    const documents = findDocuments(project, skipContained ? { skipContained } : {});
    return { documents, members: new Set(documents), id: hash('sha256', documents).slice(0, 16) };
  });
}

/** By document, oldest first. */
function answersIn(project: Project, { members }: Population, tag: string): Map<number, boolean> {
  const decisions = readDecisions(project, tag).filter(({ document }) => members.has(document));
  return new Map(decisions.map(({ document, yes }) => [document, yes === 1]));
}

const countYeses = (answers: Map<number, boolean>): number => [...answers.values()].filter(Boolean).length;

/** The first undecided document of a fixed random order is a uniform draw among the undecided. */
function randomOrder({ documents, id }: Population, tags: string[]): Int32Array {
  const seed = hash('sha256', JSON.stringify([id, tags.toSorted()]), 'buffer').readUInt32LE();
  return shuffle(documents.slice(), createRandom(seed));
}

export function nextDraws(project: Project, { limit, skipContained, ...request }: DrawRequest): Int32Array {
  const population = populationOf(project, skipContained);
  const tags = spellTags(project, request.tags);
  const answers = tags.map((tag) => answersIn(project, population, tag));
  return randomOrder(population, tags)
    .filter((document) => answers.some((given) => !given.has(document)))
    .slice(0, limit);
}

/** For a decision that is about to be saved. */
export function recordDraws(
  project: Project,
  { documents, yes, no, skipContained }: DecisionRequest,
): Change[] {
  const population = populationOf(project, skipContained);
  const tags = [...yes, ...no];
  const chosen = new Set(documents);
  const order = randomOrder(population, tags);
  const drawn = order.filter((document) => chosen.has(document));
  const before = order.subarray(0, order.indexOf(drawn.at(-1) ?? -1));
  return tags.flatMap((tag) => {
    const answers = answersIn(project, population, tag);
    if (
      drawn.length < chosen.size ||
      before.some((document) => !chosen.has(document) && !answers.has(document))
    )
      throw new SkeinError(
        'input',
        'That is not the next document of the random sample. Decide them in the order given, for the same tags.',
      );
    const counted = new Set(
      readDraws(project, tag).flatMap((draw) => (draw.population === population.id ? draw.document : [])),
    );
    // With several tags it may have been drawn for another. With one, it was tagged in the reader as it was read.
    const fresh = [...drawn].filter(
      (document) => !counted.has(document) && (tags.length === 1 || !answers.has(document)),
    );
    for (const document of fresh) answers.delete(document);
    const [found, undecided] = [countYeses(answers), population.documents.length - answers.size];
    return fresh.map((document, at): Change => ({
      table: 'recall_draws',
      key: [document, tag],
      row: {
        population: population.id,
        found: found + (yes.includes(tag) ? at : 0),
        undecided: undecided - at,
      },
    }));
  });
}

function gainCurve(answers: boolean[]): TagProgress['curve'] {
  const step = Math.ceil(answers.length / CURVE_POINTS);
  const curve = [{ decided: 0, found: 0 }];
  let found = 0;
  answers.forEach((yes, at) => {
    found += Number(yes);
    if ((at + 1) % step === 0 || at + 1 === answers.length) curve.push({ decided: at + 1, found });
  });
  return curve;
}

function estimateRecall(draws: Draw[], found: number, undecided: number, target: number): RecallEstimate {
  const { fewest, most } = missedInterval(draws, found, undecided);
  const [low, high] = [recallOf(found, most), recallOf(found, fewest)];
  const reached = low >= target;
  return {
    sampled: draws.length,
    hits: draws.filter(({ isHit }) => isHit).length,
    ...{ low, high, fewestMissed: fewest, mostMissed: most, reached },
    drawsNeeded:
      reached || high < target || found === 0 ? null : drawsNeeded(draws, found, undecided, target),
  };
}

export function progressOf(
  project: Project,
  { tags, target, skipContained }: ProgressRequest,
): TagProgress[] {
  const population = populationOf(project, skipContained);
  return spellTags(project, tags).map((tag) => {
    const answers = answersIn(project, population, tag);
    const [found, undecided] = [countYeses(answers), population.documents.length - answers.size];
    const draws = readDraws(project, tag)
      .filter((draw) => draw.population === population.id)
      .map((draw) => ({ ...draw, isHit: answers.get(draw.document) ?? false }));
    return {
      ...{ tag, found, decided: answers.size, undecided, target },
      curve: gainCurve([...answers.values()]),
      recall: draws.length > 0 || undecided === 0 ? estimateRecall(draws, found, undecided, target) : null,
    };
  });
}
