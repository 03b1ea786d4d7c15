import { SEARCH_SCHEMA } from './search.ts';
import { rewordAdvice } from './format-1-advice.ts';

/** What format 2 changes in format 1. */
export const FORMAT_2 = `
DROP TABLE search;
${SEARCH_SCHEMA}
INSERT INTO unindexed SELECT id FROM documents;

-- Each record of an import whose label was not the one that its document had.
CREATE TABLE label_conflicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source INTEGER NOT NULL REFERENCES sources,
  position TEXT NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  label TEXT NOT NULL,
  other TEXT, -- null where the analyst had taken the label away
  outcome TEXT NOT NULL -- LabelOutcome
) STRICT;
CREATE INDEX label_conflicts_by_source ON label_conflicts (source);
CREATE INDEX label_conflicts_by_document ON label_conflicts (document);

-- What the analyst chose for the report in the window.
CREATE TABLE report_choices (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT; -- value is JSON

-- Rises each time that a request is run, so that the last word on a file can be told.
ALTER TABLE imports ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;

-- JSON: what later imports have left unread of a stopped one. Null for all of it.
ALTER TABLE imports ADD COLUMN unread TEXT;

ALTER TABLE ledger ADD COLUMN date INTEGER; -- a copy's own; where null, its document's

-- Every Date of a message that was found under several, whole hours apart.
CREATE TABLE shifted_copies (
  key TEXT PRIMARY KEY, -- DocumentRecord.id
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  heading TEXT NOT NULL -- JSON: the parts of a DocumentRecord in which such copies may differ
) STRICT;
CREATE INDEX shifted_copies_by_document ON shifted_copies (document);

-- With its fingerprints, what keeps out a removed message's shifted copies. Format 1 kept only the document.
CREATE TABLE removed_mail (
  document INTEGER NOT NULL,
  date INTEGER,
  custodian TEXT,
  folder TEXT,
  file TEXT -- null where the message was a file by itself
) STRICT;
INSERT INTO removed_mail (document)
SELECT DISTINCT document FROM fingerprints WHERE document NOT IN (SELECT id FROM documents);

-- The index lets marks be counted without reading every body.
CREATE INDEX marked_bodies ON bodies (document) WHERE instr(details, '"marks":[');
CREATE VIEW marks AS
SELECT document, value AS mark FROM bodies INDEXED BY marked_bodies, json_each(details, '$.mail.marks')
WHERE instr(details, '"marks":[');

-- DocumentRecord.otherIds
CREATE TABLE aliases (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  alias TEXT NOT NULL,
  PRIMARY KEY (document, alias)
) STRICT, WITHOUT ROWID;

-- A link is stored once for each source that gives it.
CREATE TABLE traced_links (
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  origin INTEGER NOT NULL, -- a row of sources; 0 for those of format 1
  weight REAL NOT NULL,
  listed INTEGER NOT NULL, -- in a table of links, and not among a document's citations
  turn INTEGER NOT NULL, -- of the import that last met it
  PRIMARY KEY (source, target, origin)
) STRICT, WITHOUT ROWID;
INSERT INTO traced_links SELECT source, target, 0, weight, weight != 1, 0 FROM links;
DROP TABLE links;
ALTER TABLE traced_links RENAME TO links;
ALTER TABLE sources ADD COLUMN untraced INTEGER NOT NULL DEFAULT 0; -- may have given links of origin 0
UPDATE sources SET untraced = 1 WHERE skipped IS NULL AND format != '' AND id NOT IN (
  SELECT source FROM ledger WHERE position GLOB '*message [0-9]*');

ALTER TABLE sources ADD COLUMN version_of INTEGER; -- the file that this one was, before it was edited
ALTER TABLE runs ADD COLUMN needs_project INTEGER NOT NULL DEFAULT 0; -- its sources have since changed

-- On the line of a series, its own points. Format 1 kept only those of all lines together.
ALTER TABLE ledger ADD COLUMN points TEXT;
UPDATE ledger SET points = series.points FROM series JOIN documents ON documents.id = series.document
WHERE series.document = ledger.document AND (reason LIKE 'Same id as an earlier series%' OR outcome = 'kept' AND (
  kind = 'series' OR ledger.id > (SELECT min(id) FROM ledger first WHERE first.document = ledger.document)));

-- Format 1 told these by their wording.
ALTER TABLE ledger ADD COLUMN cause TEXT; -- 'removed' or 'other-text', where the reason is one of those
UPDATE ledger SET cause = 'removed' WHERE reason = 'Removed from the project by the analyst.';
UPDATE ledger SET cause = 'other-text' WHERE reason LIKE '%another text%';
UPDATE runs SET record = json_set(record, '$.outsideFactors', json('true'))
WHERE record ->> 'description' = 'Factors from another solver';

${rewordAdvice('ledger', 'reason')}
${rewordAdvice('notices', 'message')}
${rewordAdvice('sources', 'skipped')}

-- The ids that a document had before it was corrected.
CREATE TABLE former_keys (
  key TEXT PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX former_keys_by_document ON former_keys (document);

-- Each label that a table of labels set, so that it can be taken out again.
CREATE TABLE table_labels (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL REFERENCES sources,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  label TEXT NOT NULL,
  replaced TEXT
) STRICT;
CREATE INDEX table_labels_by_document ON table_labels (document);

CREATE TABLE tags (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  tag TEXT NOT NULL,
  PRIMARY KEY (document, tag)
) STRICT, WITHOUT ROWID;
CREATE INDEX tags_by_name ON tags (tag);

CREATE TABLE tag_keys (key INTEGER PRIMARY KEY, tag TEXT NOT NULL) STRICT;

CREATE TABLE notes (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  note TEXT NOT NULL
) STRICT;

CREATE TABLE label_keys (key INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE) STRICT;

ALTER TABLE sample ADD COLUMN draw TEXT NOT NULL DEFAULT ''; -- tells one sample from another
ALTER TABLE labels ADD COLUMN draw TEXT; -- the open sample in which this label is a judgement

-- Each document of a finished sample. Undo does not reach it, since a prediction cannot be unseen.
CREATE TABLE judgements (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  draw TEXT NOT NULL,
  label TEXT, -- null where it was skipped
  blind INTEGER NOT NULL,
  PRIMARY KEY (document, draw)
) STRICT, WITHOUT ROWID;

CREATE VIEW open_sample AS
SELECT document, draw FROM sample WHERE (document, draw) NOT IN (SELECT document, draw FROM judgements);

-- All that shows, counts, orders or exports predictions reads them here.
CREATE VIEW shown_predictions AS
SELECT * FROM predictions WHERE document NOT IN (SELECT document FROM open_sample);

-- Format 1 did not record whether a label was given with the prediction in sight.
UPDATE sample SET draw = 'format 1';
INSERT INTO judgements SELECT document, draw, label, 0 FROM sample JOIN document_labels USING (document)
WHERE EXISTS (SELECT 1 FROM sample JOIN document_labels USING (document) WHERE label NOT NULL);

-- Keeps out exports of a removed draft, whose key is its place in the ledger. Which removed document it was is lost.
INSERT OR IGNORE INTO fingerprints
SELECT digest_of('id:' || position), (SELECT min(document) FROM removed_mail)
FROM ledger JOIN sources ON sources.id = source
WHERE format = '' AND reason = 'Removed from the project by the analyst.';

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

-- The analyst's names and notes. Each run has its own; format-2-annotations.ts fills them from subjects.
CREATE TABLE cluster_annotations (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  cluster INTEGER NOT NULL,
  name TEXT NOT NULL,
  note TEXT NOT NULL,
  PRIMARY KEY (run, cluster)
) STRICT;

CREATE TABLE unplaced_annotations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  analysis INTEGER NOT NULL DEFAULT 1,
  run INTEGER REFERENCES runs ON DELETE CASCADE, -- in which it has no heir; null where its run was deleted
  name TEXT NOT NULL,
  note TEXT NOT NULL,
  documents TEXT NOT NULL -- JSON: the ids of those in the cluster that it was on
) STRICT;

-- Whatever deletes a run, its names and notes stay. Of those that several runs share, one is enough.
CREATE TRIGGER keep_annotations BEFORE DELETE ON runs BEGIN
  INSERT INTO unplaced_annotations (analysis, name, note, documents)
  SELECT analysis, name, note, documents FROM unplaced_annotations WHERE run = old.id
  UNION ALL SELECT old.analysis, name, note,
    (SELECT json_group_array(document) FROM assignments WHERE run = old.id AND cluster = kept.cluster)
  FROM cluster_annotations kept WHERE run = old.id;
  DELETE FROM unplaced_annotations WHERE run IS NULL AND id NOT IN (
    SELECT max(id) FROM unplaced_annotations WHERE run IS NULL GROUP BY analysis, name, note);
END;

-- Has people placed anew on stored maps, where one document in a cluster could make a bridge.
INSERT INTO revisions SELECT 'people', 1 WHERE EXISTS (SELECT 1 FROM runs)
ON CONFLICT DO UPDATE SET revision = revision + 1;

-- The nodes below a run's clusters. The descendants of each have the ids after its own, up to last.
CREATE TABLE topics (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  id INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  last INTEGER NOT NULL,
  name TEXT NOT NULL,
  keywords TEXT NOT NULL, -- JSON
  PRIMARY KEY (run, id)
) STRICT, WITHOUT ROWID;
ALTER TABLE assignments ADD COLUMN topic INTEGER; -- the finest, or null where none is below the cluster
`;
