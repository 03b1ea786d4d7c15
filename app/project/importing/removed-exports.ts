import type { DocumentRecord } from '../../protocol/records.ts';
import { documentWithKey } from '../../store/documents/documents.ts';
import { isOfRemoved } from '../../store/importing/fingerprints.ts';
import type { Project } from '../../store/project.ts';

/** What the document that an export calls `key` was known by: as mail, as a row or patent, or as a series. */
function fingerprintsOfKey(key: string): string[] {
  // A CSV file has an apostrophe before what would pass for a formula.
  return [...new Set([key, key.replace(/^'(?=\s*[=+\-@＝＋－＠])/, '')])].flatMap((id) => [
    id,
    `id:${id}`,
    `series ${id}`,
  ]);
}

/**
 * An export loses some of what a document's fingerprints were made from, but it keeps the document's id. Only
 * the digests of those fingerprints outlast a removal, so they are made again from the id.
 */
export function isExportOfRemoved(project: Project, record: DocumentRecord): boolean {
  const { id, exportedAs, fingerprints } = record;
  const isRow = fingerprints.includes(`id:${id}`);
  const key = isRow ? id : exportedAs;
  if (key === undefined || documentWithKey(project, key, { former: false }) !== undefined) return false;
  return fingerprintsOfKey(key).some(
    (fingerprint) => !fingerprints.includes(fingerprint) && isOfRemoved(project, fingerprint),
  );
}
