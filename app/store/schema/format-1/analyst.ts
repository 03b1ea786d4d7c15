/** The analyst's own work, which outlives every run and import. */
export const ANALYST_SCHEMA = `
CREATE TABLE labels (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  label TEXT -- null takes an imported label away
) STRICT;

CREATE VIEW document_labels AS
SELECT documents.id AS document, iif(labels.document IS NULL, documents.label, labels.label) AS label
FROM documents LEFT JOIN labels ON labels.document = documents.id;

-- A name belongs to a set of documents, so that it finds its cluster again in another run.
CREATE TABLE subjects (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  note TEXT NOT NULL,
  members TEXT NOT NULL -- JSON: document ids
) STRICT;

CREATE TABLE stop_words (word TEXT PRIMARY KEY) STRICT;

-- Overrules identities.inferred: parties with the same anchor are the person with that id.
-- A party without a row follows the row of the party that it was inferred to be.
CREATE TABLE party_moves (
  party INTEGER PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
  anchor INTEGER NOT NULL
) STRICT;

CREATE TABLE person_names (
  party INTEGER PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
  name TEXT NOT NULL
) STRICT;

CREATE TABLE sample (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  model INTEGER NOT NULL,
  predicted TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value ANY NOT NULL
) STRICT;

CREATE TABLE edits (
  id INTEGER PRIMARY KEY,
  at TEXT NOT NULL,
  description TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  changes TEXT NOT NULL -- JSON: the changes that would reverse its present state
) STRICT;
`;
