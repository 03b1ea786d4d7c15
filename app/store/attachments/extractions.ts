import type { Extraction } from '../../protocol/attachments.ts';
import { withSuppliedText } from '../load-files/supplied-text.ts';
import type { Project } from '../project.ts';

/** Of those that a document lists. */
export function listUntriedFiles(project: Project): number[] {
  return project.column(`SELECT id FROM files WHERE outcome IS NULL
    AND EXISTS (SELECT 1 FROM attachments WHERE file = files.id) ORDER BY id`);
}

export function isTried(project: Project, file: number): boolean {
  return project.value('SELECT 1 FROM files WHERE id = ? AND outcome NOT NULL', file) !== undefined;
}

/** The first that it was given. Empty for a file that nothing names. */
export function nameOfFile(project: Project, file: number): string {
  return (
    project.value<string>('SELECT name FROM attachments WHERE file = ? ORDER BY id LIMIT 1', file) ??
    project.value<string>('SELECT name FROM file_members WHERE file = ? LIMIT 1', file) ??
    ''
  );
}

export function charsetOfFile(project: Project, file: number): string | undefined {
  return project.value('SELECT charset FROM files WHERE id = ? AND charset NOT NULL', file);
}

export function describeFile(project: Project, file: number): { type: string; sha256: string } | undefined {
  return project.row('SELECT type, lower(hex(sha256)) AS sha256 FROM files WHERE id = ?', file);
}

/** Call in a transaction. The text is indexed by the next `updateIndex`. */
export function saveExtraction(
  project: Project,
  file: number,
  extraction: Omit<Extraction, 'members'>,
): void {
  const { type, outcome, reason, text, scans = [] } = withSuppliedText(project, file, extraction);
  project.run(
    'UPDATE files SET type = ?, outcome = ?, reason = ?, characters = ?, scans = ? WHERE id = ?',
    type,
    outcome,
    reason.toWellFormed(),
    countCharacters(text),
    JSON.stringify(scans),
    file,
  );
  if (text.trim() === '') project.run('DELETE FROM file_texts WHERE file = ?', file);
  else
    project.run(
      'INSERT INTO file_texts (file, text) VALUES (?, ?) ON CONFLICT DO UPDATE SET text = excluded.text',
      file,
      text.toWellFormed(),
    );
}

/** Blank pages are no text, and an emoji is one character. */
function countCharacters(text: string): number {
  if (text.trim() === '') return 0;
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, '.').length;
}
