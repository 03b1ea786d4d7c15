// Attachments as the reader and a search show them.

import type { Attachment } from '../../protocol/attachment-views.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Project } from '../project.ts';
import { listAttachedMessages } from './attached-messages.ts';
import { readOutcomes } from './outcomes.ts';

export interface AttachmentRow {
  id: number;
  document: number;
  name: string;
  file: number | null;
  /** The archive that it is a member of. */
  parent: number | null;
}

const SELECT = 'SELECT id, document, name, file, parent FROM attachments';

/** Marks of direction can make “fdp.exe” read as “exe.pdf”. The length stays, so matches keep their places. */
export function shownName(name: string): string {
  return name.replace(/\p{Bidi_Control}/gu, ' ');
}

export function readAttachment(project: Project, id: number): AttachmentRow {
  const attachment = project.row<AttachmentRow>(`${SELECT} WHERE id = ?`, id);
  if (!attachment) throw new SkeinError('input', 'That attachment is no longer in the project.');
  return attachment;
}

/** Each archive is followed by its members. */
export function readAttachmentRows(project: Project, document: number): AttachmentRow[] {
  const rows = project.rows<AttachmentRow>(`${SELECT} WHERE document = ? ORDER BY id`, document);
  const byParent = Map.groupBy(rows, ({ parent }) => parent);
  const inside = (parent: number | null): AttachmentRow[] =>
    (byParent.get(parent) ?? []).flatMap((row) => [row, ...inside(row.id)]);
  return inside(null);
}

export function readAttachmentsWithHash(project: Project, document: number, sha256: string): AttachmentRow[] {
  const sql = `${SELECT} WHERE document = ? AND file = (SELECT id FROM files WHERE sha256 = unhex(?)) ORDER BY id`;
  return project.rows(sql, document, sha256);
}

export function listAttachments(project: Project, document: number): Attachment[] {
  const outcomes = new Map(readOutcomes(project, document).map((outcome) => [outcome.id, outcome]));
  const messages = new Map(
    listAttachedMessages(project, document).map((inner) => [inner.attachment, inner.document]),
  );
  return readAttachmentRows(project, document).flatMap(({ id, name, file }) => {
    const outcome = outcomes.get(id);
    return outcome ? { ...outcome, name: shownName(name), file, message: messages.get(id) ?? null } : [];
  });
}

export function readAttachmentText(project: Project, { file }: AttachmentRow): string {
  return project.value<string>('SELECT text FROM file_texts WHERE file = ?', file) ?? '';
}

export function nameOfHash(project: Project, sha256: string): string | undefined {
  return project.value(
    'SELECT name FROM attachments JOIN files ON files.id = file WHERE sha256 = unhex(?) ORDER BY attachments.id',
    sha256,
  );
}
