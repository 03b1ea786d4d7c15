import type { ThreadMessage } from '../../protocol/overlap.ts';
import type { MailDetails } from '../../protocol/records.ts';
import { loadArrays, saveArrays } from '../arrays.ts';
import { readAttachmentRows } from '../attachments/views.ts';
import { readParties } from '../documents/documents.ts';
import { isDiskFault } from '../failures.ts';
import type { Project } from '../project.ts';

/** Two columns of document ids. */
export type Pairs = Record<'documents' | 'others', Int32Array>;
/** Each message with each of its containers; each near copy with the lowest of its group. */
export type Relation = 'contained' | 'near copies';

export function loadPairs(project: Project, relation: Relation): Pairs | undefined {
  return loadArrays<Pairs>(project, `overlap ${relation}`);
}

/** Keeps nothing if the corpus has left the revision that they were worked out from. */
export function savePairs(project: Project, relation: Relation, pairs: Pairs, revision?: number): void {
  try {
    project.write([], () => {
      if (project.revisions().corpus === revision) saveArrays(project, `overlap ${relation}`, pairs);
    });
  } catch (error) {
    // They only save time, and an export to another disk must work when the project's is full.
    if (!isDiskFault(error)) throw error;
  }
}

const THREADS = `SELECT json_group_array(id ORDER BY date, id) FROM grouping JOIN documents ON id = document
  WHERE kind = 'mail' AND date NOT NULL`;

/** Their dated messages, oldest first. */
export function listThreads(project: Project): number[][] {
  return project.column<string>(`${THREADS} GROUP BY group_id`).map((ids) => JSON.parse(ids) as number[]);
}

/** Those that hold two or more of the documents. */
export function threadsSharedBy(project: Project, documents: Int32Array): number[][] {
  const sql = `${THREADS} AND group_id IN (SELECT group_id FROM json_each(?) CROSS JOIN grouping ON document = value
    GROUP BY group_id HAVING count(*) > 1) GROUP BY group_id`;
  return project.column<string>(sql, `[${documents.join()}]`).map((ids) => JSON.parse(ids) as number[]);
}

export function threadAround(project: Project, id: number): number[] {
  const sql = `${THREADS} AND group_id = (SELECT group_id FROM grouping WHERE document = ?)`;
  return JSON.parse(project.value<string>(sql, id) ?? '[]') as number[];
}

export function* readThread(project: Project, ids: number[]): Iterable<ThreadMessage> {
  for (const id of ids) {
    const row = project.row<Record<'title' | 'text', string> & { mail: string | null }>(
      `SELECT title, text, details ->> '$.mail' AS mail FROM documents JOIN bodies ON document = id WHERE id = ?`,
      id,
    );
    if (!row) continue;
    const { messageId, references, marks = [] } = JSON.parse(row.mail ?? '{}') as Partial<MailDetails>;
    yield {
      ...{ id, title: row.title, text: row.text, messageId, answers: references?.at(-1), marks },
      sender: readParties(project, id).find(({ role }) => role === 'from'),
      files: readAttachmentRows(project, id),
    };
  }
}

export function isMail(project: Project, id: number): boolean {
  return project.value('SELECT kind FROM documents WHERE id = ?', id) === 'mail';
}
