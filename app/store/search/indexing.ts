import type { Project } from '../project.ts';

const NEW_PARTY = 'id > (SELECT ifnull(max(id), 0) FROM party_search_docsize)';

const UPDATE = [
  `REPLACE INTO document_search (rowid, title, text, claims, key)
   SELECT id, indexed_text(title), indexed_text(text), indexed_text(claims), indexed_key(kind, key)
   FROM unindexed CROSS JOIN bodies USING (document) CROSS JOIN documents ON id = document`,
  `REPLACE INTO attachment_search (rowid, name, text)
   SELECT id, indexed_text(name), (
     SELECT indexed_text(ifnull(group_concat(value ->> 1, ' '), '')) FROM bodies, json_each(details, '$.mail.attachmentTexts')
     WHERE bodies.document = attachments.document AND value ->> 0 = name)
   FROM attachments WHERE document IN unindexed`,
  `INSERT INTO party_search (rowid, name, address)
   SELECT id, indexed_text(name), indexed_text(address) FROM parties WHERE ${NEW_PARTY}`,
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
