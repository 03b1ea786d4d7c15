// Worked out when first asked for, so that no import waits for it, and kept until the corpus is prepared again.

import { setImmediate } from 'node:timers/promises';
import { ownSpans } from '../../corpus/cleaning/own-text.ts';
import { findContainers } from '../../corpus/overlap/contained.ts';
import { groupNearCopies } from '../../corpus/overlap/near-copies.ts';
import { readKeys } from '../../store/documents/documents.ts';
import {
  isMail,
  listThreads,
  loadPairs,
  type Pairs,
  readThread,
  type Relation,
  savePairs,
} from '../../store/overlap/overlap.ts';
import { readBody, readRemoved } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';

type Steps<Result> = Generator<void, Result>;

const STEPS_AT_ONCE = 100;

/** Of a message only its writer's own words, or every reply would be a copy of what it quotes. */
export function comparedText(project: Project, id: number): string {
  const { text, claims } = readBody(project, id);
  if (!isMail(project, id)) return `${text}\n${claims}`;
  return ownSpans(text, readRemoved(project, id))
    .map(({ start, end }) => text.slice(start, end))
    .join('\n');
}

const FINDERS: Record<Relation, (project: Project) => Steps<[number, number][]>> = {
  *contained(project) {
    const pairs: [number, number][] = [];
    for (const thread of listThreads(project)) {
      for (const [id, containers] of findContainers(readThread(project, thread)))
        for (const container of containers) pairs.push([id, container]);
      yield;
    }
    return pairs;
  },
  *'near copies'(project) {
    const ids = readKeys(project).map(({ id }) => id);
    const groups = yield* groupNearCopies(ids.length, (row) => comparedText(project, ids[row]));
    const shared = new Set(groups.filter((first, row) => first !== row));
    return ids.flatMap((id, row): [number, number][] =>
      shared.has(groups[row]) ? [[id, ids[groups[row]]]] : [],
    );
  },
};

function* workOut(project: Project, relation: Relation): Steps<Pairs> {
  const stored = loadPairs(project, relation);
  if (stored) return stored;
  const { corpus } = project.revisions();
  const found = yield* FINDERS[relation](project);
  const pairs = {
    documents: Int32Array.from(found, ([document]) => document),
    others: Int32Array.from(found, ([, other]) => other),
  };
  savePairs(project, relation, pairs, corpus);
  return pairs;
}

export function readPairs(project: Project, relation: Relation): Pairs {
  const steps = workOut(project, relation);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets other calls be answered meanwhile. Those who ask at once share the work. */
export async function awaitPairs(project: Project, relation: Relation): Promise<Pairs> {
  const pending = project.cached(
    `pending ${relation}`,
    ['corpus'],
    null,
    (): { work?: Promise<Pairs> } => ({}),
  );
  try {
    return await (pending.work ??= inTurns(workOut(project, relation)));
  } finally {
    pending.work = undefined;
  }
}

async function inTurns<Result>(steps: Steps<Result>): Promise<Result> {
  for (let taken = 1; ; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
    if (taken % STEPS_AT_ONCE === 0) await setImmediate();
  }
}
