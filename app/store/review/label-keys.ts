import type { LabelKey } from '../../protocol/review.ts';
import type { Project } from '../project.ts';

export function readLabelKeys(project: Project): LabelKey[] {
  return project.rows('SELECT key, label FROM label_keys ORDER BY key');
}

export function saveLabelKey(project: Project, { key, label }: LabelKey): void {
  project.write(['labels'], () => project.run('INSERT OR IGNORE INTO label_keys VALUES (?, ?)', key, label));
}

export function deleteLabelKey(project: Project, key: number): void {
  project.write(['labels'], () => project.run('DELETE FROM label_keys WHERE key = ?', key));
}
