// An original belongs to its lines of the ledger, and so follows them when documents are merged, parted or dropped.

import type { PackedOriginal } from '../../protocol/originals.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { storeCuts, storePackedFile } from '../attachments/contents.ts';
import { IN_MEMORY } from '../file.ts';
import type { Project } from '../project.ts';
import type { RecordOutcome } from './add-document.ts';

/** The ledger's `original` and `frame`. */
export type OriginalColumns = [original: number, frame: string | null];

const NO_BYTES = new Uint8Array();

/** `copyOf` is the document whose other copies may have the same bytes. */
function storeOriginal(project: Project, original: PackedOriginal, copyOf?: number): number {
  const sha256 = Buffer.from(original.sha256, 'hex');
  const find =
    'SELECT original FROM ledger JOIN originals ON originals.id = original WHERE document = ? AND sha256 = ?';
  const known = copyOf === undefined ? undefined : project.value<number>(find, copyOf, sha256);
  const insert = 'INSERT INTO originals (form, sha256, cuts, compressed) VALUES (?, ?, ?, ?)';
  return (
    known ??
    original.stored ??
    Number(
      project.run(insert, original.form, sha256, storeCuts(project, original), original.compressed)
        .lastInsertRowid,
    )
  );
}

/** Nothing is kept of a record that stays out, or in a project that lives for one report. */
export function keepOriginal(
  project: Project,
  { original }: DocumentRecord,
  { document, outcome }: RecordOutcome,
): OriginalColumns | undefined {
  if (!original || document === null || project.path === IN_MEMORY) return undefined;
  const id = storeOriginal(project, original, outcome === 'kept' ? undefined : document);
  return [id, original.frame ? JSON.stringify(original.frame) : null];
}

export function setOriginal(project: Project, line: number, columns: OriginalColumns): void {
  project.run('UPDATE ledger SET original = ?, frame = ? WHERE id = ?', ...columns, line);
}

/** Takes the bytes off a record that waits for the end of the import. `dropUnheldBytes` deletes them if it stays out. */
export function storeAhead(
  project: Project,
  { files = [], original }: DocumentRecord,
  copyOf?: number,
): void {
  for (const file of files) {
    if (!file.content) continue;
    const stored = storePackedFile(project, file.content);
    file.content = { ...file.content, stored, compressed: NO_BYTES, cuts: undefined };
  }
  if (!original) return;
  const stored = storeOriginal(project, original, copyOf);
  Object.assign(original, { stored, compressed: NO_BYTES, cuts: undefined });
}
