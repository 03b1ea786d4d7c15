import type { Project } from '../project.ts';

/** A topic or a matter. Its descendants have the ids after its own, up to `last`. */
export interface StoredTopic {
  id: number;
  parent: number;
  last: number;
  name: string;
  keywords: string[];
}

export function saveTopics(project: Project, run: number, topics: StoredTopic[]): void {
  for (const topic of topics)
    project.run('INSERT INTO topics VALUES (@run, @id, @parent, @last, @name, @keywords)', {
      ...topic,
      run,
      keywords: JSON.stringify(topic.keywords),
    });
}

export function readTopics(project: Project, run: number): StoredTopic[] {
  const sql = 'SELECT id, parent, last, name, keywords FROM topics WHERE run = ? ORDER BY id';
  return project
    .rows<Omit<StoredTopic, 'keywords'> & { keywords: string }>(sql, run)
    .map((topic) => ({ ...topic, keywords: JSON.parse(topic.keywords) as string[] }));
}

export function hasTopic(project: Project, run: number, id: number): boolean {
  return project.value('SELECT 1 FROM topics WHERE run = ? AND id = ?', run, id) !== undefined;
}

/** With those of its descendants. */
export function listTopicMembers(project: Project, run: number, id: number): number[] {
  return project.column(
    `SELECT document FROM assignments
     WHERE run = @run AND topic BETWEEN @id AND (SELECT last FROM topics WHERE run = @run AND id = @id)`,
    { run, id },
  );
}

/** Indexed by document id: its finest node, which may be its cluster, or else 0. Documents that it leaves out may lie beyond its end. */
export function nodeByDocument(project: Project, run: number): Int32Array {
  return project.shared.cached('node by document', ['corpus', 'runs'], run, () => {
    const last = project.value<number | null>('SELECT max(document) FROM assignments WHERE run = ?', run);
    const nodeOf = new Int32Array((last ?? 0) + 1);
    // Each is read from its own index, and a topic takes the place of its cluster.
    for (const level of ['cluster', 'topic'])
      for (const { node, documents } of project.each<{ node: number; documents: string }>(
        `SELECT ${level} AS node, json_group_array(document) AS documents FROM assignments
         WHERE run = ? AND ${level} NOT NULL GROUP BY ${level}`,
        run,
      ))
        for (const document of JSON.parse(documents) as number[]) nodeOf[document] = node;
    return nodeOf;
  });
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
