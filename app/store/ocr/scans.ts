import type { Extraction } from '../../protocol/attachments.ts';
import type { Recognition, WaitingScans } from '../../protocol/ocr.ts';
import type { Project } from '../project.ts';

export interface Scan {
  file: number;
  type: string;
  page: number;
}

export interface RecognisedPage extends Recognition {
  page: number;
  /** Why it could not be read. Empty otherwise. */
  fault: string;
}

const WAITS = `scans != '[]' AND EXISTS (SELECT 1 FROM attachments WHERE file = files.id)`;
const UNTRIED = `NOT EXISTS (SELECT 1 FROM recognised_pages WHERE file = files.id AND page = scan.value)`;
const UNTRIED_SCANS = `FROM files, json_each(scans) AS scan WHERE ${WAITS} AND ${UNTRIED}`;

export function listUntriedScans(project: Project): Scan[] {
  return project.rows(
    `SELECT files.id AS file, files.type, scan.value AS page ${UNTRIED_SCANS} ORDER BY 1, 3`,
  );
}

export function countWaitingScans(project: Project): WaitingScans {
  return {
    files: project.value(`SELECT count(*) FROM files WHERE ${WAITS}`) ?? 0,
    pages: project.value(`SELECT count(*) ${UNTRIED_SCANS}`) ?? 0,
  };
}

export function saveRecognisedPage(project: Project, file: number, page: RecognisedPage): void {
  project.run('REPLACE INTO recognised_pages VALUES (:file, :page, :text, :confidence, :fault)', {
    file,
    ...page,
  });
}

/** Those whose scans have all been tried. */
export function listRecognisedFiles(project: Project): number[] {
  return project.column(
    `SELECT id FROM files WHERE ${WAITS} AND NOT EXISTS (SELECT 1 FROM json_each(scans) AS scan WHERE ${UNTRIED})`,
  );
}

/** The file as it was read before OCR, and its pages, which are deleted. */
export function takeRecognisedFile(
  project: Project,
  file: number,
): { before: Extraction; pages: RecognisedPage[] } {
  const [before] = project.rows<Extraction>(
    `SELECT type, outcome, reason, ifnull(text, '') AS text FROM files LEFT JOIN file_texts ON file = id WHERE id = ?`,
    file,
  );
  const pages = project.rows<RecognisedPage>(
    'SELECT page, text, confidence, fault FROM recognised_pages WHERE file = ? ORDER BY page',
    file,
  );
  project.run('DELETE FROM recognised_pages WHERE file = ?', file);
  return { before, pages };
}
