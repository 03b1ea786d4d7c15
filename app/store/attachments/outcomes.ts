import { type FileOutcome, SMALL_PICTURE } from '../../protocol/attachments.ts';
import type { AttachmentTally } from '../../protocol/ledger.ts';
import type { AskedOutcome } from '../../query/attachment-values.ts';
import type { Project } from '../project.ts';
import { LINES_INSIDE, listAttachedMessages } from './attached-messages.ts';

const NAME_ONLY = 'Only its name is known. If its source holds the file, import that again.';
const UNTRIED = 'The import was stopped before it was read. Run the import again.';
const OWN_DOCUMENT = 'It is a message, which became a document of its own.';

export interface AttachmentOutcome {
  id: number;
  document: number;
  key: string;
  /** A member of an archive is `archive.zip/inner/name`. */
  name: string;
  type: string;
  bytes: number | null;
  sha256: string | null;
  outcome: FileOutcome;
  reason: string;
  characters: number;
}

const AMONG = '(@documents IS NULL OR a.document IN (SELECT value FROM json_each(@documents)))';
const IS_DOCUMENT = 'a.id IN (SELECT value FROM json_each(@messages))';
const OUTCOME = `iif(${IS_DOCUMENT}, 'read', ifnull(f.outcome, 'failed'))`;
const IS_PASSED_OVER = `(f.reason IS @passedOver)`;
const ROWS = 'attachments a LEFT JOIN files f ON f.id = a.file';

/** The attachments of this document that became documents. */
function findMessages(project: Project, document: number): number[] {
  return listAttachedMessages(project, document).flatMap((message) =>
    message.document === null ? [] : (message.attachment ?? []),
  );
}

function bindingsFor(project: Project, among?: Int32Array): object {
  const documents = among ? `[${among.join()}]` : null;
  const carriers = project.column<number>(
    `SELECT document FROM (SELECT DISTINCT a.document FROM ${ROWS} WHERE f.outcome IS NOT 'read' AND ${AMONG}) carrier
     WHERE EXISTS (SELECT 1 FROM ${LINES_INSIDE} WHERE outer_line.document = carrier.document)`,
    { documents },
  );
  const messages = JSON.stringify(carriers.flatMap((document) => findMessages(project, document)));
  return { documents, messages, passedOver: SMALL_PICTURE };
}

/** In the order of the message, with the members of archives last. */
export function readOutcomes(project: Project, document: number): AttachmentOutcome[] {
  return project.rows(
    `SELECT a.id, a.document, key, name, ifnull(type, '') AS type, bytes, nullif(lower(hex(sha256)), '') AS sha256,
       ${OUTCOME} AS outcome, ifnull(characters, 0) AS characters,
       CASE WHEN ${IS_DOCUMENT} THEN @ownDocument WHEN a.file IS NULL THEN @nameOnly
         WHEN f.outcome IS NULL THEN @untried ELSE f.reason END AS reason
     FROM ${ROWS} JOIN documents ON documents.id = a.document WHERE a.document = @document ORDER BY a.id`,
    {
      document,
      messages: JSON.stringify(findMessages(project, document)),
      ownDocument: OWN_DOCUMENT,
      nameOnly: NAME_ONLY,
      untried: UNTRIED,
    },
  );
}

/** A file counts once for each document that carries it, as in the exported table. By default, of the whole project. */
export function countAttachments(project: Project, documents?: Int32Array): AttachmentTally {
  const [tally] = project.rows<AttachmentTally>(
    `SELECT count(*) AS total, total(outcome = 'read') AS read, total(outcome = 'needs-ocr') AS needsOcr,
       total(outcome = 'encrypted') AS encrypted, total(outcome = 'unsupported') AS unsupported,
       total(outcome = 'failed') AS failed, total(outcome = 'passed over') AS passedOver,
       total(outcome NOT IN ('read', 'passed over')) AS notRead, total(outcome = 'failed' AND file IS NULL) AS nameOnly,
       total((SELECT kind != 'mail' FROM documents WHERE id = document)) AS loose
     FROM (SELECT iif(${IS_PASSED_OVER}, 'passed over', ${OUTCOME}) AS outcome, a.file, a.document FROM ${ROWS} WHERE ${AMONG})`,
    bindingsFor(project, documents),
  );
  return tally;
}

/** Only documents that have some. */
export function countUnreadByDocument(project: Project): Map<number, number> {
  const rows = project.rows<{ document: number; count: number }>(
    `SELECT document, count(*) AS count FROM ${ROWS}
     WHERE ${OUTCOME} != 'read' AND NOT ${IS_PASSED_OVER} GROUP BY document`,
    bindingsFor(project),
  );
  return new Map(rows.map(({ document, count }) => [document, count]));
}

/** As in the counts, a picture that was passed over is not an unread file. */
export function documentsWithOutcome(project: Project, outcome: AskedOutcome): number[] {
  return project.column(
    `SELECT DISTINCT document FROM ${ROWS}
     WHERE iif(@outcome = 'unread', ${OUTCOME} != 'read', ${OUTCOME} = @outcome) AND NOT ${IS_PASSED_OVER}`,
    { ...bindingsFor(project), outcome },
  );
}
