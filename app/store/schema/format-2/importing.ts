import { rewordAdvice } from './reword-advice.ts';

export const IMPORTING_CHANGES = `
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

-- Rises each time that a request is run, so that the last word on a file can be told.
ALTER TABLE imports ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;

-- JSON: what later imports have left unread of a stopped one. Null for all of it.
ALTER TABLE imports ADD COLUMN unread TEXT;

-- JSON: the sources that were taken out while it stood stopped.
ALTER TABLE imports ADD COLUMN taken_out TEXT NOT NULL DEFAULT '[]';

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

-- Those whose fingerprints outlive them.
CREATE TABLE removed_documents (document INTEGER PRIMARY KEY) STRICT;
INSERT INTO removed_documents SELECT document FROM removed_mail;

-- JSON, in at most one row: what the last import knew of each content that has several Dates.
CREATE TABLE shifted_series (series TEXT NOT NULL) STRICT;
-- The documents that imports have met since.
CREATE TABLE unsettled (document INTEGER PRIMARY KEY) STRICT;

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
ALTER TABLE sources ADD COLUMN stamp TEXT; -- while a file of mail has this, another reading would change nothing
CREATE INDEX sources_by_input ON sources (input);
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

-- Keeps out exports of a removed draft, whose key is its place in the ledger. Which removed document it was is lost.
INSERT OR IGNORE INTO fingerprints
SELECT digest_of('id:' || position), (SELECT min(document) FROM removed_mail)
FROM ledger JOIN sources ON sources.id = source
WHERE format = '' AND reason = 'Removed from the project by the analyst.';
`;
