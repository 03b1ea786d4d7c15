// What ties a few documents to those of a run. Every query starts from the few.

import type { Project } from '../project.ts';
import type { Placed } from './placements.ts';

const EACH = 'json_each(@documents) listed CROSS JOIN';
/** Of a sender's messages in a run, so many tell what the sender writes. */
const SENT_LOOKED_AT = 100;

type Node = Omit<Placed, 'document'> & { count: number };

const bind = (documents: Int32Array, run?: number): object => ({ documents: `[${documents.join()}]`, run });

/** `row` is a position in `documents`. */
export function readPartiesOf(project: Project, documents: Int32Array): { row: number; party: number }[] {
  return project.rows(
    `SELECT listed.key AS row, party FROM ${EACH} participants ON document = listed.value`,
    bind(documents),
  );
}

/** In step with `documents`: the id of each one's thread or family, or else its own. */
export function readThreadsOf(project: Project, documents: Int32Array): Int32Array {
  return Int32Array.from(
    project.column<number>(
      `SELECT ifnull((SELECT group_id FROM grouping WHERE document = value), value) FROM json_each(@documents) ORDER BY key`,
      bind(documents),
    ),
  );
}

/** Where the documents of each of `threads` stand. */
export function countThreadNodes(
  project: Project,
  run: number,
  threads: Int32Array,
): (Node & { thread: number })[] {
  return project.rows(
    `SELECT listed.value AS thread, cluster, topic, count(*) AS count
     FROM ${EACH} grouping ON group_id = listed.value
     CROSS JOIN assignments a ON run = @run AND a.document = grouping.document AND cluster > 0 GROUP BY 1, 2, 3`,
    bind(threads, run),
  );
}

/** Where the documents stand that each of `documents` cites or is cited by. */
export function countCitedNodes(
  project: Project,
  run: number,
  documents: Int32Array,
): (Node & { row: number })[] {
  return project.rows(
    `SELECT row, cluster, topic, count(*) AS count FROM (
       SELECT listed.key AS row, target AS other FROM ${EACH} citations ON source = listed.value
       UNION SELECT listed.key, source FROM ${EACH} citations ON target = listed.value)
     CROSS JOIN assignments ON run = @run AND document = other AND cluster > 0 GROUP BY 1, 2, 3`,
    bind(documents, run),
  );
}

/** Of those that are mail. */
export function readTitlesAndSenders(
  project: Project,
  documents: Int32Array,
): { document: number; title: string; sender: number | null }[] {
  return project.rows(
    `SELECT d.id AS document, title, (SELECT person FROM participants JOIN identities USING (party)
       WHERE document = d.id AND role = 'from') AS sender
     FROM ${EACH} documents d ON d.id = listed.value WHERE kind = 'mail'`,
    bind(documents),
  );
}

/** Where a person's messages stood when the run was made, most first. */
export function countSentNodes(project: Project, run: number, person: number): Node[] {
  return project.rows(
    `SELECT cluster, topic, count(*) AS count FROM (
       SELECT cluster, topic FROM identities CROSS JOIN participants p USING (party)
       CROSS JOIN assignments a ON run = @run AND a.document = p.document
       WHERE person = @person AND role = 'from' AND p.document <= (SELECT last_document FROM runs WHERE id = @run)
       LIMIT ${SENT_LOOKED_AT})
     GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`,
    { run, person },
  );
}
