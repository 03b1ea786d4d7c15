import { randomInt, randomUUID } from 'node:crypto';
import { createRandom, shuffle } from '../../numeric/random.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import { openDrawOf, readSample, readUnlabelledPredictions } from '../../store/review/sample.ts';
import { findDocuments } from '../search/selection.ts';
import { giveKeys } from './label-keys.ts';

export function labelDocuments(project: Project, chosen: number[] | Int32Array, label: string | null): void {
  const documents = [
    ...findDocuments(project, { analysis: WHOLE_PROJECT, documents: chosen, withSetAside: true }),
  ];
  if (documents.length === 0) return;
  const what = documents.length === 1 ? 'a document' : `${documents.length} documents`;
  // A label for many at once is no judgement of any one of them.
  const draw = documents.length === 1 ? openDrawOf(project, documents[0]) : null;
  if (label !== null) giveKeys(project, label);
  const made = stampColumns(project);
  recordEdit(
    project,
    label === null ? `Take the label from ${what}` : `Label ${what} “${label}”`,
    documents.map((key) => ({ table: 'labels', key, row: { label, draw, ...made } })),
  );
}

/** The predictions are copied, so that training on the reviewed sample cannot flatter its result. */
export function drawSample(project: Project, size: number, seed = randomInt(2 ** 31)): void {
  const model = resolveAnalysis(project).model ?? null;
  const candidates = model === null ? [] : readUnlabelledPredictions(project, model);
  if (model === null || candidates.length === 0) {
    throw new SkeinError(
      'input',
      'A validation sample needs a model of labels, and documents that have no label yet.',
    );
  }
  const drawn = shuffle(candidates, createRandom(seed)).slice(0, size);
  const draw = randomUUID();
  recordEdit(project, `Draw a validation sample of ${drawn.length} with seed ${seed}`, [
    ...readSample(project).map(({ document }): Change => ({ table: 'sample', key: document, row: null })),
    ...drawn.map(({ document, predicted }, position): Change => ({
      table: 'sample',
      key: document,
      row: { position, model, predicted, draw },
    })),
  ]);
}
