export const CLUSTERS_CHANGES = `
-- The analyst's names and notes. Each run has its own; place-annotations.ts fills them from subjects.
CREATE TABLE cluster_annotations (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  cluster INTEGER NOT NULL, -- or a topic's id
  name TEXT NOT NULL,
  note TEXT NOT NULL,
  PRIMARY KEY (run, cluster)
) STRICT;

CREATE TABLE unplaced_annotations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  analysis INTEGER NOT NULL DEFAULT 1,
  run INTEGER REFERENCES runs ON DELETE CASCADE, -- in which it has no heir; null where its run was deleted
  name TEXT NOT NULL,
  note TEXT NOT NULL,
  documents TEXT NOT NULL -- JSON: the ids of those in the cluster that it was on
) STRICT;

-- Whatever deletes a run, its names and notes stay. Of those that several runs share, one is enough.
CREATE TRIGGER keep_annotations BEFORE DELETE ON runs BEGIN
  INSERT INTO unplaced_annotations (analysis, name, note, documents)
  SELECT analysis, name, note, documents FROM unplaced_annotations WHERE run = old.id
  UNION ALL SELECT old.analysis, name, note,
    (SELECT json_group_array(document) FROM assignments WHERE run = old.id AND (cluster = kept.cluster
      OR topic BETWEEN kept.cluster AND (SELECT last FROM topics WHERE run = old.id AND id = kept.cluster)))
  FROM cluster_annotations kept WHERE run = old.id;
  DELETE FROM unplaced_annotations WHERE run IS NULL AND id NOT IN (
    SELECT max(id) FROM unplaced_annotations WHERE run IS NULL GROUP BY analysis, name, note);
END;

-- Has people placed anew on stored maps, where one document in a cluster could make a bridge.
INSERT INTO revisions SELECT 'people', 1 WHERE EXISTS (SELECT 1 FROM runs)
ON CONFLICT DO UPDATE SET revision = revision + 1;
`;
