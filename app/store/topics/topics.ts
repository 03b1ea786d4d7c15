import type { Project } from '../project.ts';

/** A topic or a matter. Its descendants have the ids after its own, up to `last`. */
export interface StoredTopic {
  id: number;
  parent: number;
  last: number;
  name: string;
  keywords: string[];
}

/** `finest` is in step with `documents`, and 0 where a document has no node below its cluster. */
export function saveTopics(
  project: Project,
  run: number,
  topics: StoredTopic[],
  documents: Int32Array,
  finest: Int32Array,
): void {
  for (const topic of topics)
    project.run('INSERT INTO topics VALUES (@run, @id, @parent, @last, @name, @keywords)', {
      ...topic,
      run,
      keywords: JSON.stringify(topic.keywords),
    });
  finest.forEach((topic, row) => {
    if (topic > 0)
      project.run(
        'UPDATE assignments SET topic = ? WHERE run = ? AND document = ?',
        topic,
        run,
        documents[row],
      );
  });
}

export function readTopics(project: Project, run: number): StoredTopic[] {
  const sql = 'SELECT id, parent, last, name, keywords FROM topics WHERE run = ? ORDER BY id';
  return project
    .rows<Omit<StoredTopic, 'keywords'> & { keywords: string }>(sql, run)
    .map((topic) => ({ ...topic, keywords: JSON.parse(topic.keywords) as string[] }));
}

/** By document: its finest node, which may be its cluster. Unassigned documents are left out. */
export function readFinestTopics(project: Project, run: number): Map<number, number> {
  const sql =
    'SELECT document, ifnull(topic, cluster) AS topic FROM assignments WHERE run = ? AND cluster > 0';
  return new Map(
    project
      .rows<{ document: number; topic: number }>(sql, run)
      .map(({ document, topic }) => [document, topic]),
  );
}
