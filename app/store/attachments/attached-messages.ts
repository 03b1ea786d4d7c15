import type { Project } from '../project.ts';

/** Joins each line of the ledger to those of the messages inside it, at any depth. A colon sorts after the digits. */
export const LINES_INSIDE = `ledger outer_line JOIN ledger inner_line ON inner_line.source = outer_line.source
  AND inner_line.position > outer_line.position || ', attached message '
  AND inner_line.position < outer_line.position || ', attached message :'`;

/** One place inside a message, by the ledger. */
export interface Inside {
  /** Null where it was removed, is no mail or could not be read. */
  document: number | null;
  removed: boolean;
}

export interface AttachedMessage extends Inside {
  /** Its row of `attachments`, where that can be told. */
  attachment?: number;
  /** Itself in every copy, and the messages inside it at any depth. */
  holds: Inside[];
}

/** A file attached to the message itself, and not inside an archive. */
export interface CarriedFile {
  id: number;
  name: string;
  file: number | null;
  type: string | null;
}

export function listCarriedFiles(project: Project, document: number): CarriedFile[] {
  return project.rows(
    `SELECT a.id, name, file, type FROM attachments a LEFT JOIN files ON files.id = file
     WHERE document = ? AND parent IS NULL ORDER BY a.id`,
    document,
  );
}

export function mayBeMessage({ name, type }: CarriedFile): boolean {
  return type === 'eml' || type === 'msg' || /\.(eml|msg)$|^unnamed message\/(rfc822|global)$/i.test(name);
}

/** In the order in which they are attached. Every copy of the message counts, so that none hides a removal. */
export function listAttachedMessages(project: Project, document: number): AttachedMessage[] {
  const lines = project.rows<{
    place: string;
    document: number | null;
    removed: number;
    title: string | null;
  }>(
    `SELECT substr(inner_line.position, length(outer_line.position) + 1) AS place, inner_line.document,
       inner_line.cause IS 'removed' AS removed, title
     FROM ${LINES_INSIDE} LEFT JOIN documents ON documents.id = inner_line.document
     WHERE outer_line.document = ? ORDER BY outer_line.outcome != 'kept', outer_line.id, inner_line.id`,
    document,
  );
  if (lines.length === 0) return [];
  const byNumber = Map.groupBy(lines, ({ place }) => Number(/\d+/.exec(place)?.[0]));
  const messages = [...byNumber]
    .sort(([a], [b]) => a - b)
    .map(([number, group]): AttachedMessage => {
      const own = group.filter(({ place }) => place === `, attached message ${number}`);
      return {
        document: own.at(0)?.document ?? null,
        removed: own.some(({ removed }) => removed),
        holds: group.map((line) => ({ document: line.document, removed: line.removed === 1 })),
      };
    });

  // Outlook lists an attached message under its subject, with no bytes.
  const files = listCarriedFiles(project, document);
  const titles = new Set(lines.map(({ title }) => title));
  const rows = [
    mayBeMessage,
    (row: CarriedFile) => mayBeMessage(row) || row.file === null,
    (row: CarriedFile) => mayBeMessage(row) || (row.file === null && titles.has(row.name.trim())),
    (row: CarriedFile) => mayBeMessage(row) || (row.file === null && !/\.\w{2,4}$/.test(row.name)),
  ]
    .map((test) => files.filter(test))
    .find(({ length }) => length === messages.length);
  return messages.map((message, at) => ({ ...message, attachment: rows?.[at].id }));
}
