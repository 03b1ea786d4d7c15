export const SEARCHES_CHANGES = `
CREATE TABLE saved_searches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL, -- no two are alike by isSameName
  filter TEXT NOT NULL, -- JSON: StoredFilter
  made_by TEXT NOT NULL,
  made_at TEXT NOT NULL
) STRICT;

-- The searches last run, each once. Undo does not reach them.
CREATE TABLE recent_searches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  filter TEXT NOT NULL UNIQUE, -- JSON: StoredFilter
  at TEXT NOT NULL
) STRICT;
`;
