export const ANALYSES_CHANGES = `
-- The latest table of each kind that the window made. It holds scores, and nothing of the documents.
CREATE TABLE evaluations (
  analysis INTEGER NOT NULL,
  kind TEXT NOT NULL,
  record TEXT NOT NULL, -- JSON: EvaluationRecord
  PRIMARY KEY (analysis, kind)
) STRICT;

-- Undo swaps whole rows, so nothing refers to these by a foreign key. A deleted one's members and results stay for it.
CREATE TABLE analyses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  parent INTEGER,
  filter TEXT, -- JSON: StoredFilter
  at TEXT,
  last_document INTEGER NOT NULL -- documents with higher ids came with later imports
) STRICT;
INSERT INTO analyses VALUES (1, 'Whole project', NULL, NULL, NULL, 0);

CREATE TABLE chosen_documents (
  analysis INTEGER NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (analysis, document)
) STRICT, WITHOUT ROWID;
CREATE INDEX chosen_documents_by_document ON chosen_documents (document);

-- The whole project has no rows here.
CREATE VIEW analysis_members AS
SELECT analysis, document FROM chosen_documents JOIN analyses ON id = analysis WHERE document <= last_document;

ALTER TABLE runs ADD COLUMN analysis INTEGER NOT NULL DEFAULT 1;
ALTER TABLE models ADD COLUMN analysis INTEGER NOT NULL DEFAULT 1;

CREATE TABLE current_runs (analysis INTEGER PRIMARY KEY, run INTEGER NOT NULL) STRICT;
INSERT INTO current_runs SELECT 1, value FROM settings WHERE name = 'run';
DROP TABLE settings;
UPDATE edits SET changes = (
  SELECT json_group_array(json(iif(value ->> 'table' = 'settings',
    json_object('table', 'current_runs', 'key', 1, 'row',
      json(iif(value ->> 'row' IS NULL, NULL, json_object('run', value ->> '$.row.value')))),
    value)) ORDER BY key)
  FROM json_each(changes)
) WHERE instr(changes, '"table":"settings"');
`;
