import { knownNodes, type Targets } from '../../analysis/prediction/examples.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { FEWEST_EXAMPLES, MAX_CLASSES } from '../../protocol/limits.ts';
import type { LearningSettings, Target } from '../../protocol/prediction.ts';
import type { Project } from '../../store/project.ts';
import { countByLabel, countSeries, readLabels } from '../../store/prediction/targets.ts';
import { readNumbers } from './numbers.ts';

/** What a column's numbers are measured from, and in. */
export interface Units {
  offset: number;
  scale: number;
}

export function chooseTarget(project: Project, { target, column }: LearningSettings): Target {
  if (target !== undefined && (target === 'column') !== (column !== undefined)) {
    throw new SkeinError(
      'usage',
      'To predict a column of numbers, name the column and give no other target.',
      { settings: [{ name: 'column' }] },
    );
  }
  if (column !== undefined) return 'column';
  return target ?? (countSeries(project) > 0 && countByLabel(project).length === 0 ? 'next-value' : 'label');
}

export function labelTargets(
  project: Project,
  documents: Int32Array,
): { targets: Targets; classes: string[] } {
  const labels = readLabels(project);
  const present = Array.from(documents).flatMap((document) => labels.get(document) ?? []);
  const classes = [...new Set(present)].sort();
  if (present.length < FEWEST_EXAMPLES) {
    throw new SkeinError(
      'input',
      `Too few labels to train on: the ${project.analysis === WHOLE_PROJECT ? 'project' : 'analysis'} has ${present.length}, and at least ${FEWEST_EXAMPLES} documents need one.`,
    );
  }
  if (classes.length === 1) {
    throw new SkeinError(
      'input',
      `There is only one class, “${classes[0]}”: label some documents with another to tell it from.`,
    );
  }
  if (classes.length > MAX_CLASSES) {
    throw new SkeinError(
      'limit',
      `There are ${classes.length} different labels, and a model learns at most ${MAX_CLASSES}; for labels that are numbers, predict the column “label” instead.`,
      { settings: [{ name: 'column', value: 'label' }] },
    );
  }
  const numbers = new Map<string | undefined, number>(classes.map((label, number) => [label, number]));
  const values = Float32Array.from(documents, (document) => numbers.get(labels.get(document)) ?? NaN);
  return { classes, targets: { kind: 'classes', values, classCount: classes.length } };
}

export function columnTargets(
  project: Project,
  documents: Int32Array,
  column: string,
): { targets: Targets; units: Units } {
  const numbers = readNumbers(project, column);
  const known = [...numbers.values()];
  const offset = known.reduce((sum, value) => sum + value, 0) / known.length;
  const scale = Math.sqrt(known.reduce((sum, value) => sum + (value - offset) ** 2, 0) / known.length);
  if (known.length >= FEWEST_EXAMPLES && known.every((value) => value === known[0])) {
    throw new SkeinError(
      'input',
      `Every number in the column “${column}” is the same, so there is nothing to learn.`,
    );
  }
  const values = Float32Array.from(
    documents,
    (document) => ((numbers.get(document) ?? NaN) - offset) / scale,
  );
  const targets: Targets = { kind: 'numbers', values, ...unitsFor(documents.length, { offset, scale }) };
  checkEnough(targets, `numbers in the column “${column}”`);
  return { targets, units: { offset, scale } };
}

export function unitsFor(
  count: number,
  { offset, scale }: Units,
): { offsets: Float64Array; scales: Float64Array } {
  return { offsets: new Float64Array(count).fill(offset), scales: new Float64Array(count).fill(scale) };
}

export function checkEnough(targets: Targets, what: string): void {
  if (knownNodes(targets).length >= FEWEST_EXAMPLES) return;
  throw new SkeinError(
    'input',
    `There are too few ${what} to train on: at least ${FEWEST_EXAMPLES} are needed.`,
  );
}
