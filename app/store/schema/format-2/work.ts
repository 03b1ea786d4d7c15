export const WORK_CHANGES = `
-- Who and when. Null on work from format 1.
ALTER TABLE labels ADD COLUMN made_by TEXT;
ALTER TABLE labels ADD COLUMN made_at TEXT;
ALTER TABLE tags ADD COLUMN made_by TEXT;
ALTER TABLE tags ADD COLUMN made_at TEXT;
ALTER TABLE notes ADD COLUMN made_by TEXT;
ALTER TABLE notes ADD COLUMN made_at TEXT;
ALTER TABLE edits ADD COLUMN made_by TEXT;

-- Each piece of work as it stood when it was last exported or merged.
CREATE TABLE work_versions (
  item TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  document INTEGER REFERENCES documents ON DELETE CASCADE, -- null for a search
  slot TEXT NOT NULL,
  digest TEXT NOT NULL, -- tells whether it has changed since
  history TEXT NOT NULL, -- JSON: the ids of all versions that led to it
  made_by TEXT,
  made_at TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX work_versions_by_document ON work_versions (document);

-- A colleague's version that waits to be settled.
CREATE TABLE work_conflicts (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  document INTEGER REFERENCES documents ON DELETE CASCADE,
  slot TEXT NOT NULL,
  content TEXT NOT NULL, -- JSON: Content, or null where it was taken away
  history TEXT NOT NULL,
  made_by TEXT,
  made_at TEXT
) STRICT;
CREATE INDEX work_conflicts_by_document ON work_conflicts (document);
`;
