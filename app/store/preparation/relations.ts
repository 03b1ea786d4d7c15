import type { SparseMatrix } from '../../numeric/sparse.ts';
import { FAMILY_EVIDENCE } from '../../protocol/families.ts';
import type { Project } from '../project.ts';

/** What the tables `grouping` and `citations` say, by row. */
export interface Relations {
  documents: Int32Array;
  /** The lowest row of each row's thread or family. */
  groups: Int32Array;
  /** By that row, why a family was inferred: a position in `FAMILY_EVIDENCE` + 1, or else 0. */
  evidence: Uint8Array;
  citations: SparseMatrix;
}

/** Writes only what differs from `earlier`, which is what the tables hold, and whose rows come first. */
export function saveRelations(project: Project, relations: Relations, earlier?: Relations): void {
  if (!earlier) for (const table of ['grouping', 'citations']) project.run(`DELETE FROM ${table}`);
  saveGrouping(project, relations, earlier);
  saveCitations(project, relations, earlier);
}

/** -1 for a document that stands alone. */
function sharedGroups(groups: Int32Array): Int32Array {
  const shared = new Int32Array(groups.length).fill(-1);
  for (let row = 0; row < groups.length; row++)
    if (groups[row] !== row) shared[row] = shared[groups[row]] = groups[row];
  return shared;
}

function saveGrouping(
  project: Project,
  { documents, groups, evidence }: Relations,
  earlier?: Relations,
): void {
  const before = sharedGroups(earlier?.groups ?? new Int32Array());
  sharedGroups(groups).forEach((group, row) => {
    const was = row < before.length ? before[row] : -1;
    if (group === was && (group < 0 || evidence[group] === earlier?.evidence[group])) return;
    if (group < 0) project.run('DELETE FROM grouping WHERE document = ?', documents[row]);
    else {
      const reason = evidence[group] === 0 ? null : FAMILY_EVIDENCE[evidence[group] - 1];
      project.run('REPLACE INTO grouping VALUES (?, ?, ?)', documents[row], documents[group], reason);
    }
  });
}

function saveCitations(project: Project, { documents, citations }: Relations, earlier?: Relations): void {
  const { offsets, indices, values } = citations;
  for (let row = 0; row < documents.length; row++) {
    if (earlier && row < earlier.documents.length) {
      if (isSameRow(citations, earlier.citations, row)) continue;
      project.run('DELETE FROM citations WHERE source = ?', documents[row]);
    }
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      project.run(
        'INSERT INTO citations VALUES (?, ?, ?)',
        documents[row],
        documents[indices[at]],
        values[at],
      );
  }
}

function isSameRow(a: SparseMatrix, b: SparseMatrix, row: number): boolean {
  const shift = b.offsets[row] - a.offsets[row];
  if (b.offsets[row + 1] - a.offsets[row + 1] !== shift) return false;
  for (let at = a.offsets[row]; at < a.offsets[row + 1]; at++)
    if (a.indices[at] !== b.indices[at + shift] || a.values[at] !== b.values[at + shift]) return false;
  return true;
}
