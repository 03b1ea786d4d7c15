export const ATTACHMENTS_CHANGES = `
-- Each distinct file, however many messages carry it.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sha256 BLOB NOT NULL UNIQUE,
  bytes INTEGER NOT NULL,
  type TEXT NOT NULL DEFAULT '', -- Extraction.type
  charset TEXT, -- as the first message that named one did
  outcome TEXT, -- FileOutcome; null until it has been tried
  reason TEXT NOT NULL DEFAULT '',
  characters INTEGER NOT NULL DEFAULT 0,
  scans TEXT NOT NULL DEFAULT '[]' -- JSON: the pages that wait for OCR
) STRICT;

-- Apart from files, so that ordinary queries never read them. A member of an archive has no content of its own.
CREATE TABLE file_contents (
  file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  cuts TEXT, -- JSON: the Cuts, which name files by their ids
  compressed BLOB NOT NULL
) STRICT;
CREATE TABLE file_texts (file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE, text TEXT NOT NULL) STRICT;

-- What OCR has read so far. It moves to file_texts once the whole file is done.
CREATE TABLE recognised_pages (
  file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  page INTEGER NOT NULL,
  text TEXT NOT NULL,
  confidence INTEGER NOT NULL,
  fault TEXT NOT NULL, -- why it could not be read; empty otherwise
  PRIMARY KEY (file, page)
) STRICT;

CREATE TABLE file_members (
  archive INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  file INTEGER NOT NULL REFERENCES files,
  PRIMARY KEY (archive, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX file_members_by_file ON file_members (file);

ALTER TABLE attachments ADD COLUMN file INTEGER REFERENCES files; -- null where only its name is known
ALTER TABLE attachments ADD COLUMN parent INTEGER; -- the attachment that is its archive
CREATE INDEX attachments_by_file ON attachments (file);

-- Messages as received. Copies with the same bytes share a row.
CREATE TABLE originals (
  id INTEGER PRIMARY KEY,
  form TEXT NOT NULL, -- OriginalForm
  sha256 BLOB NOT NULL,
  cuts TEXT, -- as in file_contents
  compressed BLOB NOT NULL
) STRICT;
CREATE INDEX originals_with_cuts ON originals (id) WHERE cuts NOT NULL;

-- No foreign key, which would need an index of the whole ledger.
ALTER TABLE ledger ADD COLUMN original INTEGER;
ALTER TABLE ledger ADD COLUMN frame TEXT; -- JSON: MboxFrame
`;
