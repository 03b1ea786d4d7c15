import type { Project } from '../project.ts';

/** The documents of each one's thread or patent family. Those that stand alone have no entry. */
export function threadsByDocument(project: Project): Map<number, number[]> {
  return project.cached('threads by document', ['corpus'], null, () => {
    const threads = project
      .column<string>('SELECT json_group_array(document) FROM grouping GROUP BY group_id')
      .map((list) => JSON.parse(list) as number[]);
    return new Map(threads.flatMap((thread) => thread.map((document) => [document, thread] as const)));
  });
}
