/** What is worked out from the whole corpus after an import. */
export const PREPARATION_SCHEMA = `
-- One row. It is absent or stale between a change to the corpus and the next preparation.
CREATE TABLE preparation (
  hash TEXT NOT NULL,
  links INTEGER NOT NULL,
  outside_links INTEGER NOT NULL,
  stale INTEGER NOT NULL DEFAULT 0,
  details TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE cleaning (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  spans TEXT NOT NULL -- JSON: RemovedSpan[], ascending and apart
) STRICT;

-- Threads and patent families of two or more, each known by its lowest document id.
CREATE TABLE grouping (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  group_id INTEGER NOT NULL
) STRICT;
CREATE INDEX grouping_by_group ON grouping (group_id);

CREATE TABLE citations (
  source INTEGER NOT NULL,
  target INTEGER NOT NULL,
  weight REAL NOT NULL,
  PRIMARY KEY (source, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX citations_by_target ON citations (target);

-- Every party has a row. A person is known by one of their party ids.
CREATE TABLE identities (
  party INTEGER PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
  inferred INTEGER NOT NULL,
  person INTEGER NOT NULL, -- after the analyst's edits
  kind TEXT NOT NULL, -- PersonKind, as inferred
  documents INTEGER NOT NULL,
  sent INTEGER NOT NULL
) STRICT;
CREATE INDEX identities_by_person ON identities (person);

CREATE TABLE people (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  address TEXT NOT NULL,
  kind TEXT NOT NULL, -- PersonKind
  renamed INTEGER NOT NULL -- by the analyst
) STRICT;
`;
