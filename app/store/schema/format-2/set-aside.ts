export const SET_ASIDE_CHANGES = `
-- A rule sets aside the documents that its filter found when it was made. It stays after they are restored, since runs name it.
CREATE TABLE rules (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  reason TEXT NOT NULL,
  filter TEXT NOT NULL -- JSON: StoredFilter
) STRICT;
CREATE TABLE rule_documents (
  rule INTEGER NOT NULL REFERENCES rules,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (rule, document)
) STRICT, WITHOUT ROWID;
CREATE INDEX rule_documents_by_document ON rule_documents (document);
CREATE TABLE rules_in_force (rule INTEGER PRIMARY KEY REFERENCES rules) STRICT;
CREATE VIEW set_aside AS SELECT rule, document FROM rules_in_force JOIN rule_documents USING (rule);
`;
