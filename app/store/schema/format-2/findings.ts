export const FINDINGS_CHANGES = `
CREATE TABLE findings (
  id TEXT PRIMARY KEY, -- random, so that projects can exchange them
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  file TEXT, -- the SHA-256, in hex, of the attachment in which the passage stands; null for the document's own text
  file_name TEXT,
  passage TEXT NOT NULL,
  start INTEGER NOT NULL, -- where it stood when it was marked, which tells repeats of the passage apart
  note TEXT NOT NULL,
  date TEXT, -- 2001, 2001-05, 2001-05-14, or a moment in ISO 8601 UTC; null for the document's own
  made_by TEXT NOT NULL,
  made_at TEXT NOT NULL
) STRICT;
CREATE INDEX findings_by_document ON findings (document);
`;
