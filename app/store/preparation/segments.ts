// What cleaning and counting found is kept in segments, one for each batch, which never change. A later segment's
// record of a document replaces an earlier one's. They are numbered in one sequence.

import { loadArrays, saveArrays, type StoredArray } from '../arrays.ts';
import type { Project } from '../project.ts';

export const SEGMENT_KINDS = ['shingles', 'counts', 'file terms', 'dictionary'] as const;
export type SegmentKind = (typeof SEGMENT_KINDS)[number];

/** Without it, no segment is built on. */
const STATE = 'text';

/** An array in one part is read without a copy. */
const PART_BYTES = 1 << 25;

const REWORDED = { document: 'reworded_documents', file: 'reworded_files' };

export function readTextState(project: Project): unknown {
  const stored = loadArrays<{ json: string[] }>(project, STATE);
  return stored && JSON.parse(stored.json[0]);
}

export function saveTextState(project: Project, state: unknown): void {
  saveArrays(project, STATE, { json: [JSON.stringify(state)] });
}

/** The next preparation reads every text again, and keeps nothing of the texts as they were. */
export function forgetPreparedText(project: Project): void {
  project.run('DELETE FROM arrays WHERE owner = ?', STATE);
}

/** Ascending. */
export function listSegments(project: Project, kind: SegmentKind): number[] {
  const sql = `SELECT DISTINCT owner FROM arrays WHERE owner > @kind || ' ' AND owner < @kind || '!'`;
  return project
    .column<string>(sql, { kind })
    .map((owner) => Number(owner.slice(kind.length)))
    .sort((a, b) => a - b);
}

export function saveSegment(project: Project, kind: SegmentKind, number: number, arrays: object): void {
  saveArrays(project, `${kind} ${number}`, arrays as Record<string, StoredArray>, PART_BYTES);
}

export function loadSegment<Arrays extends Record<keyof Arrays, StoredArray>>(
  project: Project,
  kind: SegmentKind,
  number: number,
  names?: readonly (keyof Arrays)[],
): Arrays {
  const arrays = loadArrays<Arrays>(project, `${kind} ${number}`, names);
  if (!arrays) throw new Error(`The project lacks the segment ${kind} ${number}.`);
  return arrays;
}

export function deleteSegments(project: Project, kind: SegmentKind, numbers: Iterable<number>): void {
  for (const number of numbers) project.run('DELETE FROM arrays WHERE owner = ?', `${kind} ${number}`);
}

/** Those that neither the preparation nor the corpus of an earlier run names. */
export function deleteUnusedCounts(project: Project): void {
  const unused = new Set(listSegments(project, 'counts'));
  const sql = `SELECT owner FROM arrays WHERE owner GLOB 'preparation*' AND name = 'countSegments' AND part = 0`;
  for (const owner of project.column<string>(sql)) {
    if (unused.size === 0) break;
    const named = loadArrays<{ countSegments: Int32Array }>(project, owner, ['countSegments']);
    named?.countSegments.forEach((number, row, all) => number !== all[row - 1] && unused.delete(number));
  }
  deleteSegments(project, 'counts', unused);
}

export function readReworded(project: Project, what: keyof typeof REWORDED): Set<number> {
  return new Set(project.column<number>(`SELECT id FROM ${REWORDED[what]}`));
}

export function clearReworded(project: Project, what: keyof typeof REWORDED, ids: Int32Array): void {
  project.run(
    `DELETE FROM ${REWORDED[what]} WHERE id IN (SELECT value FROM json_each(?))`,
    `[${ids.join()}]`,
  );
}
