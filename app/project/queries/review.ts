import { proportion } from '../../analysis/metrics/proportion.ts';
import type { Proportion, reviewMethods, Validation } from '../../protocol/review.ts';
import type { Project } from '../../store/project.ts';
import { readSample } from '../../store/sample.ts';
import type { Handlers } from '../context.ts';

export function validationOf(project: Project): Validation | null {
  const sample = readSample(project);
  if (sample.length === 0) return null;
  const reviewed = sample.flatMap(({ label, predicted }) => (label === null ? [] : { label, predicted }));
  const shareRight = (cases: typeof reviewed): Proportion =>
    proportion(cases.filter(({ label, predicted }) => label === predicted).length, cases.length);
  const labels = new Set(reviewed.flatMap(({ label, predicted }) => [label, predicted]));
  return {
    model: sample[0].model,
    size: sample.length,
    reviewed: reviewed.length,
    accuracy: shareRight(reviewed),
    labels: [...labels].sort().map((label) => ({
      label,
      recall: shareRight(reviewed.filter((found) => found.label === label)),
      precision: shareRight(reviewed.filter((found) => found.predicted === label)),
    })),
  };
}

export const reviewHandlers: Handlers<typeof reviewMethods> = { 'review.validation': validationOf };
