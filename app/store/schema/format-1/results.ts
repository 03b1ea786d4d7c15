/** What the methods computed. A run never changes once it is written. */
export const RESULTS_SCHEMA = `
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  record TEXT NOT NULL, -- JSON: RunRecord
  clusters TEXT NOT NULL, -- JSON: Cluster[]
  party_moves TEXT NOT NULL -- JSON: that table as it stood, so that the run can be repeated
) STRICT;

CREATE TABLE assignments (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  document INTEGER NOT NULL,
  cluster INTEGER NOT NULL, -- 0 is unassigned
  typicality REAL NOT NULL,
  PRIMARY KEY (run, document)
) STRICT, WITHOUT ROWID;
CREATE INDEX assignments_by_cluster ON assignments (run, cluster, typicality);

CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  record TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE predictions (
  model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  document INTEGER NOT NULL,
  predicted ANY NOT NULL, -- a label as text, or a number
  confidence REAL,
  PRIMARY KEY (model, document)
) STRICT, WITHOUT ROWID;

-- Typed arrays, little-endian and in parts, and lists of strings as JSON.
CREATE TABLE arrays (
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  type TEXT NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (owner, name, part)
) STRICT;

-- Counts each area's changes, so that every process can tell what another one wrote.
CREATE TABLE revisions (
  area TEXT PRIMARY KEY,
  revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
`;
