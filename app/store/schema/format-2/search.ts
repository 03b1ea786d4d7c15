const INDEX_OPTIONS = "content = '', contentless_delete = 1, tokenize = ascii";

export function wordIndex(name: string, columns: string, indexed: string, key = 'id'): string {
  return `
CREATE VIRTUAL TABLE ${name} USING fts5 (${columns}, ${INDEX_OPTIONS});
CREATE VIRTUAL TABLE ${name}_words USING fts5vocab (${name}, row);
CREATE VIRTUAL TABLE ${name}_places USING fts5vocab (${name}, instance);
CREATE TRIGGER ${name}_delete AFTER DELETE ON ${indexed} BEGIN DELETE FROM ${name} WHERE rowid = old.${key}; END;`;
}

/** Each name has a row of its own, so that no phrase runs from one into the next. */
export const SEARCH_CHANGES = `
DROP TABLE search;

CREATE TABLE attachments (
  id INTEGER PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  name TEXT NOT NULL
) STRICT;
CREATE INDEX attachments_by_document ON attachments (document);
INSERT INTO attachments (document, name) SELECT document, value FROM bodies, json_each(details, '$.mail.attachments');

${wordIndex('document_search', 'title, text, claims, key', 'documents')}
${wordIndex('party_search', 'name, address', 'parties')}
${wordIndex('attachment_search', 'name', 'attachments')}

-- By default FTS5 writes a segment for each megabyte, which it then has to merge.
INSERT INTO document_search (document_search, rank) VALUES ('hashsize', 16777216), ('automerge', 8);

-- Waiting for updateIndex. FTS5 is several times faster when it is given many rows at once.
CREATE TABLE unindexed (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE) STRICT;
CREATE TRIGGER body_insert AFTER INSERT ON bodies
BEGIN INSERT INTO unindexed VALUES (new.document) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER body_update AFTER UPDATE ON bodies
BEGIN INSERT INTO unindexed VALUES (new.document) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER title_update AFTER UPDATE OF title, key ON documents WHEN new.title != old.title OR new.key != old.key
BEGIN INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING; END;
INSERT INTO unindexed SELECT id FROM documents;
`;
