import type { LabelKey } from '../../protocol/review.ts';
import { readLabelKeys, saveLabelKey } from '../../store/review/label-keys.ts';
import type { Project } from '../../store/project.ts';
import { countByLabel } from '../../store/prediction/targets.ts';

const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Gives the free keys to the commonest labels that have none, and then to `added`. No label's key ever moves. */
export function giveKeys(project: Project, added?: string): LabelKey[] {
  const given = readLabelKeys(project);
  const free = KEYS.filter((key) => !given.some((taken) => taken.key === key));
  const hasKey = (label: string): boolean => given.some((taken) => taken.label === label);
  if (free.length === 0 || (added !== undefined && hasKey(added))) return given;
  const waiting = countByLabel(project)
    .flatMap(({ label }) => (hasKey(label) ? [] : label))
    .slice(0, free.length)
    .sort();
  if (added !== undefined && !waiting.includes(added)) waiting.push(added);
  waiting.slice(0, free.length).forEach((label, at) => saveLabelKey(project, { key: free[at], label }));
  return readLabelKeys(project);
}
