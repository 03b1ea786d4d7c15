export const REVIEW_CHANGES = `
CREATE TABLE label_keys (key INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE) STRICT;

ALTER TABLE sample ADD COLUMN draw TEXT NOT NULL DEFAULT ''; -- tells one sample from another
ALTER TABLE labels ADD COLUMN draw TEXT; -- the open sample in which this label is a judgement

-- Each document of a finished sample. Undo does not reach it, since a prediction cannot be unseen.
CREATE TABLE judgements (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  draw TEXT NOT NULL,
  label TEXT, -- null where it was skipped
  blind INTEGER NOT NULL,
  PRIMARY KEY (document, draw)
) STRICT, WITHOUT ROWID;

CREATE VIEW open_sample AS
SELECT document, draw FROM sample WHERE (document, draw) NOT IN (SELECT document, draw FROM judgements);

-- All that shows, counts, orders or exports predictions reads them here.
CREATE VIEW shown_predictions AS
SELECT * FROM predictions WHERE document NOT IN (SELECT document FROM open_sample);

-- Format 1 did not record whether a label was given with the prediction in sight.
UPDATE sample SET draw = 'format 1';
INSERT INTO judgements SELECT document, draw, label, 0 FROM sample JOIN document_labels USING (document)
WHERE EXISTS (SELECT 1 FROM sample JOIN document_labels USING (document) WHERE label NOT NULL);
`;
