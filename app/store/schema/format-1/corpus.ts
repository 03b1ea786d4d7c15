/** What was imported, as it was received. */
export const CORPUS_SCHEMA = `
CREATE TABLE imports (
  request TEXT PRIMARY KEY, -- JSON
  at TEXT NOT NULL,
  finished INTEGER NOT NULL
) STRICT;

CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  input TEXT NOT NULL, -- the file or folder that the analyst named
  format TEXT NOT NULL DEFAULT '',
  bytes INTEGER,
  sha256 TEXT,
  skipped TEXT -- why it holds no records
) STRICT;

CREATE TABLE notices (
  source INTEGER NOT NULL REFERENCES sources,
  message TEXT NOT NULL,
  PRIMARY KEY (source, message)
) STRICT, WITHOUT ROWID;

CREATE TABLE documents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE, -- DocumentRecord.id
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  date INTEGER,
  label TEXT -- as imported; see document_labels
) STRICT;
CREATE INDEX documents_by_date ON documents (date);

CREATE TABLE bodies (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  details TEXT NOT NULL, -- JSON: DocumentDetails
  text TEXT NOT NULL,
  claims TEXT NOT NULL,
  html TEXT
) STRICT;

CREATE TABLE fingerprints (
  digest BLOB PRIMARY KEY,
  document INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL REFERENCES sources,
  position TEXT NOT NULL,
  outcome TEXT NOT NULL,
  reason TEXT NOT NULL,
  document INTEGER REFERENCES documents,
  custodian TEXT NOT NULL,
  folder TEXT NOT NULL,
  records INTEGER NOT NULL -- 1, unless the line stands for the millions that a filter left out
) STRICT;
CREATE UNIQUE INDEX ledger_by_source ON ledger (source, position, document);
CREATE INDEX ledger_by_document ON ledger (document, custodian);

-- Each spelling of a person.
CREATE TABLE parties (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  address TEXT NOT NULL,
  name TEXT NOT NULL,
  UNIQUE (address, name)
) STRICT;

CREATE TABLE participants (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  position INTEGER NOT NULL,
  party INTEGER NOT NULL REFERENCES parties,
  role TEXT NOT NULL,
  PRIMARY KEY (document, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_party ON participants (party, role);

CREATE TABLE classes (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  symbol TEXT NOT NULL,
  PRIMARY KEY (document, symbol)
) STRICT, WITHOUT ROWID;

-- By the input's own ids, since the other end may come with a later import.
CREATE TABLE links (
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  weight REAL NOT NULL,
  PRIMARY KEY (source, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE series (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  points TEXT NOT NULL -- JSON: { steps, values }
) STRICT;

CREATE VIRTUAL TABLE search USING fts5 (
  title, text, people,
  content = '', contentless_delete = 1,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'"
);
`;
