import { ATTACHMENT_NUMBERS } from '../../protocol/load-files.ts';
import type { Project } from '../project.ts';
import { IS_LOOSE_FILE } from './attachments.ts';

const NEW_PARTY = 'id > (SELECT ifnull(max(id), 0) FROM party_search_docsize)';
const NEW_FILE = 'file NOT IN (SELECT id FROM file_search_docsize)';

/** Text that is all ASCII need not travel to JavaScript and back. */
function indexed(column: string): string {
  return `iif(length(${column}) = octet_length(${column}), ${column}, indexed_text(${column}))`;
}

const UPDATE = [
  `REPLACE INTO document_search (rowid, title, text, claims, key)
   SELECT id, ${indexed('title')}, ${indexed('text')}, ${indexed('claims')}, indexed_key(kind, key) ||
     iif(instr(details, '${ATTACHMENT_NUMBERS}'), ' ' || indexed_text(ifnull(details ->> '$.fields."${ATTACHMENT_NUMBERS}"', '')), '')
   FROM unindexed CROSS JOIN bodies USING (document) CROSS JOIN documents ON id = document`,
  `REPLACE INTO attachment_search (rowid, name)
   SELECT id, indexed_text(name) FROM attachments WHERE document IN unindexed`,
  // A loose file's text is indexed as its document's, and as a file's only once something carries it.
  `INSERT OR IGNORE INTO unindexed_files
   SELECT file FROM attachments CROSS JOIN file_texts USING (file) WHERE document IN unindexed AND ${NEW_FILE}`,
  `DELETE FROM unindexed_files WHERE ${NEW_FILE} AND (
     SELECT min(${IS_LOOSE_FILE}) FROM attachments CROSS JOIN documents ON documents.id = document
     WHERE attachments.file = unindexed_files.file)`,
  `INSERT INTO party_search (rowid, name, address)
   SELECT id, ${indexed('name')}, ${indexed('address')} FROM parties WHERE ${NEW_PARTY}`,
  'DELETE FROM unindexed',
  `REPLACE INTO file_search (rowid, text)
   SELECT file, indexed_text(text) FROM unindexed_files CROSS JOIN file_texts USING (file)`,
  'DELETE FROM unindexed_files',
];

/** Indexes what was added or changed. It writes nothing where nothing was. */
export function updateIndex(project: Project): void {
  const waiting = `SELECT 1 FROM unindexed UNION ALL SELECT 1 FROM unindexed_files
    UNION ALL SELECT 1 FROM parties WHERE ${NEW_PARTY}`;
  if (project.value(waiting) === undefined) return;
  project.write([], () => {
    for (const sql of UPDATE) project.run(sql);
  });
}

/** Until its segments are merged, an index only marks rows as deleted, and keeps their words. */
export function purgeIndex(project: Project): void {
  for (const index of ['document_search', 'party_search', 'attachment_search', 'file_search'])
    project.run(`INSERT INTO ${index} (${index}) VALUES ('optimize')`);
}
