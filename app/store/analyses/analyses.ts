import { toSortedSet } from '../../numeric/sorted-sets.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { countDocuments } from '../documents/overview.ts';
import type { Project } from '../project.ts';

export interface AnalysisRow {
  name: string;
  parent: number | null;
  /** JSON: StoredFilter */
  filter: string | null;
  at: string | null;
  /** The last document that it has considered. Those with higher ids came with later imports. */
  last_document: number;
}

export interface StoredAnalysis extends AnalysisRow {
  id: number;
}

/** Oldest first. */
export function readAnalyses(project: Project): StoredAnalysis[] {
  return project.rows('SELECT * FROM analyses ORDER BY id');
}

export function readAnalysis(project: Project, id: number): StoredAnalysis {
  const analysis = project.row<StoredAnalysis>('SELECT * FROM analyses WHERE id = ?', id);
  if (!analysis) throw new SkeinError('input', 'That analysis has been deleted.');
  return analysis;
}

/** From the whole project down to the analysis. */
export function readTrail(project: Project, id: number): StoredAnalysis[] {
  const analysis = readAnalysis(project, id);
  return analysis.parent === null ? [analysis] : [...readTrail(project, analysis.parent), analysis];
}

/** A deleted analysis keeps its id, since Undo can bring it back. */
export function nextAnalysisId(project: Project): number {
  return project.value<number>("SELECT seq + 1 FROM sqlite_sequence WHERE name = 'analyses'") ?? 0;
}

export function lastDocument(project: Project): number {
  return project.value<number | null>('SELECT max(id) FROM documents') ?? 0;
}

/** They count once the analysis's `last_document` reaches them. What an undone step left after `after` goes. */
export function saveMembers(project: Project, id: number, after: number, documents: Int32Array): void {
  project.run('DELETE FROM chosen_documents WHERE analysis = ? AND document > ?', id, after);
  project.run('INSERT INTO chosen_documents SELECT ?, value FROM json_each(?)', id, `[${documents.join()}]`);
}

/** Ascending. Undefined for the whole project. */
export function readMembers(project: Project, id: number): Int32Array | undefined {
  if (id === WHOLE_PROJECT) return undefined;
  return toSortedSet(project.integers('SELECT document FROM analysis_members WHERE analysis = ?', id));
}

export function countMembers(project: Project, id: number): number {
  if (id === WHOLE_PROJECT) return countDocuments(project);
  return project.value<number>('SELECT count(*) FROM analysis_members WHERE analysis = ?', id) ?? 0;
}

export function countRuns(project: Project, id: number): number {
  return project.value<number>('SELECT count(*) FROM runs WHERE analysis = ?', id) ?? 0;
}

/** SQL: whether `document` is a member of the caller's analysis. */
export function isMember({ analysis }: Pick<Project, 'analysis'>, document = 'document'): string {
  if (analysis === WHOLE_PROJECT) return 'true';
  return `${document} IN (SELECT document FROM analysis_members WHERE analysis = ${analysis})`;
}
