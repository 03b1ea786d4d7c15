export const DECISIONS_CHANGES = `
-- "Read, and not this tag". A yes is a row of tags, which overrules one of these.
CREATE TABLE rejections (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  tag TEXT NOT NULL,
  made_by TEXT,
  made_at TEXT,
  PRIMARY KEY (document, tag)
) STRICT, WITHOUT ROWID;
CREATE INDEX rejections_by_tag ON rejections (tag);

-- The decisions that were on a document drawn at random, with the counts from just before each.
CREATE TABLE recall_draws (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  tag TEXT NOT NULL,
  population TEXT NOT NULL, -- a hash of the documents that it was drawn among
  found INTEGER NOT NULL,
  undecided INTEGER NOT NULL,
  PRIMARY KEY (document, tag)
) STRICT, WITHOUT ROWID;
`;
