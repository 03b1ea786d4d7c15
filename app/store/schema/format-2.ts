/** What format 2 changes in format 1. */
export const FORMAT_2 = `

-- Each record of an import whose label was not the one that its document had.
CREATE TABLE label_conflicts (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL REFERENCES sources,
  position TEXT NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  label TEXT NOT NULL,
  other TEXT, -- null where the analyst had taken the label away
  outcome TEXT NOT NULL -- LabelOutcome
) STRICT;
CREATE INDEX label_conflicts_by_source ON label_conflicts (source);
CREATE INDEX label_conflicts_by_document ON label_conflicts (document);

-- Rises each time that a request is run, so that the last word on a file can be told.
ALTER TABLE imports ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
`;
