export const TOPICS_CHANGES = `
-- The nodes below a run's clusters. The descendants of each have the ids after its own, up to last.
CREATE TABLE topics (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  id INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  last INTEGER NOT NULL,
  name TEXT NOT NULL,
  keywords TEXT NOT NULL, -- JSON
  PRIMARY KEY (run, id)
) STRICT, WITHOUT ROWID;
ALTER TABLE assignments ADD COLUMN topic INTEGER; -- the finest, or null where none is below the cluster
CREATE INDEX assignments_by_topic ON assignments (run, topic) WHERE topic IS NOT NULL;
`;
