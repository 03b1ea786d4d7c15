export const PLACING_CHANGES = `
-- Documents with higher ids came after the run. Those of them that have an assignment were placed in it.
ALTER TABLE runs ADD COLUMN last_document INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET last_document = ifnull((SELECT max(document) FROM assignments WHERE run = runs.id), 0);

-- Those that the run's arrays hold.
CREATE VIEW own_assignments AS
SELECT assignments.* FROM runs CROSS JOIN assignments ON run = id AND document <= last_document;

-- A run's new documents, on which no fit has been made.
CREATE TABLE placements (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  amounts BLOB, -- its row of H, as float32; null where the run was steered later, and its arrays hold that
  PRIMARY KEY (run, document)
) STRICT, WITHOUT ROWID;
CREATE INDEX placements_by_document ON placements (document);

CREATE TRIGGER drop_placed AFTER DELETE ON placements WHEN old.amounts NOT NULL BEGIN
  DELETE FROM assignments WHERE run = old.run AND document = old.document;
END;
`;
