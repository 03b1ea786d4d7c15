const whenOutlined = (name: string, event: string, document: string, condition = 'TRUE'): string => `
CREATE TRIGGER outline_${name} AFTER ${event} WHEN ${document} <= (SELECT last_document FROM outlined) AND (${condition})
BEGIN INSERT INTO outline_edits VALUES (${document}) ON CONFLICT DO NOTHING; END;`;

export const OUTLINE_CHANGES = `
-- One row: how far the arrays of 'outline' reach. Without it, people and threads are worked out anew.
CREATE TABLE outlined (last_document INTEGER NOT NULL, last_party INTEGER NOT NULL) STRICT;
CREATE TRIGGER outline_document_delete AFTER DELETE ON documents
BEGIN DELETE FROM outlined WHERE old.id <= last_document; END;
CREATE TRIGGER outline_party_delete AFTER DELETE ON parties
BEGIN DELETE FROM outlined WHERE old.id <= last_party; END;

-- The documents within that reach which have changed since. A trigger on each new participant would slow imports.
CREATE TABLE outline_edits (document INTEGER PRIMARY KEY) STRICT;
${whenOutlined(
  'document_update',
  'UPDATE OF key, kind, title, date ON documents',
  'new.id',
  '(new.key, new.kind, new.title, new.date) IS NOT (old.key, old.kind, old.title, old.date)',
)}
${whenOutlined('body_insert', 'INSERT ON bodies', 'new.document')}
${whenOutlined('body_update', 'UPDATE ON bodies', 'new.document')}
${whenOutlined('participant_delete', 'DELETE ON participants', 'old.document')}
${whenOutlined('patent_insert', 'INSERT ON patent_details', 'new.document')}
${whenOutlined('patent_update', 'UPDATE ON patent_details', 'new.document')}
${whenOutlined('patent_delete', 'DELETE ON patent_details', 'old.document')}

-- The ids that were given a link since.
CREATE TABLE outline_link_edits (source TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER outline_link_insert AFTER INSERT ON links WHEN EXISTS (SELECT 1 FROM outlined)
BEGIN INSERT INTO outline_link_edits VALUES (new.source) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER outline_link_update AFTER UPDATE ON links WHEN EXISTS (SELECT 1 FROM outlined)
BEGIN INSERT INTO outline_link_edits VALUES (new.source) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER outline_link_delete AFTER DELETE ON links
BEGIN DELETE FROM outlined; DELETE FROM outline_link_edits; END;
`;
