// A document's rows of `attachments`: one for each name that it lists. Those with a `parent` are members of archives.

import type { DocumentRecord } from '../../protocol/records.ts';
import { storePackedFile } from '../attachments/contents.ts';
import type { Project } from '../project.ts';

interface Row {
  id: number;
  name: string;
  file: number | null;
}

function readRows(project: Project, document: number): Row[] {
  const sql = 'SELECT id, name, file FROM attachments WHERE document = ? AND parent IS NULL ORDER BY id';
  return project.rows(sql, document);
}

function namesOf({ mail, files }: DocumentRecord): string[] {
  return (mail?.attachments ?? files?.map(({ name }) => name) ?? []).map((name) => name.toWellFormed());
}

/** Gives the document the record's attachments in place of its own. A file that the record only names is kept. */
export function replaceAttachments(project: Project, document: number, record: DocumentRecord): void {
  const earlier = readRows(project, document);
  const namesakes = Map.groupBy(earlier, ({ name }) => name);
  const rows = namesOf(record).map((name, at) => {
    const content = record.files?.[at].content;
    const before = namesakes.get(name)?.shift()?.file ?? null;
    return { name, file: content ? storePackedFile(project, content) : before };
  });
  const isSame = ({ name, file }: Row, at: number): boolean =>
    name === rows[at].name && file === rows[at].file;
  if (earlier.length === rows.length && earlier.every(isSame)) return;
  project.run('DELETE FROM attachments WHERE document = ?', document);
  for (const { name, file } of rows)
    project.run('INSERT INTO attachments (document, name, file) VALUES (?, ?, ?)', document, name, file);
  project.run('INSERT OR IGNORE INTO unindexed VALUES (?)', document);
}

/** A copy supplies the files that the document only names. */
export function supplyAttachments(project: Project, document: number, { files }: DocumentRecord): void {
  if (!files) return;
  const namesakes = Map.groupBy(readRows(project, document), ({ name }) => name);
  for (const { name, content } of files) {
    const row = namesakes.get(name.toWellFormed())?.shift();
    if (!content || row?.file !== null) continue;
    project.run('UPDATE attachments SET file = ? WHERE id = ?', storePackedFile(project, content), row.id);
    project.run('INSERT OR IGNORE INTO unindexed VALUES (?)', document);
  }
}

/** Gives a copy that was a document of its own, or now becomes one, the files that it only names. */
export function shareAttachments(project: Project, from: number, to: number): void {
  const namesakes = Map.groupBy(readRows(project, from), ({ name }) => name);
  for (const { id, name, file } of readRows(project, to)) {
    const other = namesakes.get(name)?.shift()?.file ?? null;
    if (file === null && other !== null)
      project.run('UPDATE attachments SET file = ? WHERE id = ?', other, id);
  }
}
