// A loose file is a document that is no message, and whose one attachment is the file itself.

import type { Extraction, FileOutcome } from '../../protocol/attachments.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { saveExtraction } from '../attachments/extractions.ts';
import type { Project } from '../project.ts';
import { updateIndex } from '../search/indexing.ts';

interface Row {
  type: string;
  outcome: FileOutcome;
  reason: string;
  text: string;
  title: string;
  author: string | null;
  date: number | null;
}

/** As the document now stands, with what OCR has added. A file that failed is worth another try. */
export function readLooseExtraction(project: Project, key: string): Extraction | undefined {
  const row = project.row<Row>(
    `SELECT files.type, outcome, reason, text, title, date,
       (SELECT parties.name FROM participants JOIN parties ON parties.id = party WHERE participants.document = documents.id) AS author
     FROM documents JOIN bodies ON bodies.document = documents.id
       JOIN attachments ON attachments.document = documents.id AND parent IS NULL JOIN files ON files.id = file
     WHERE key = ? AND outcome != 'failed'`,
    key,
  );
  return row && { ...row, author: row.author ?? undefined, date: row.date ?? undefined };
}

/** Spares the file a second reading. One with files inside it is left to the reading of attachments. */
export function saveLooseExtraction(
  project: Project,
  { files }: DocumentRecord,
  extraction: Extraction,
): void {
  const sha256 = files?.[0].content?.sha256;
  if (sha256 === undefined || extraction.members) return;
  const sql = "SELECT id FROM files WHERE sha256 = ? AND ifnull(outcome, 'failed') = 'failed'";
  const file = project.value<number>(sql, Buffer.from(sha256, 'hex'));
  if (file !== undefined) saveExtraction(project, file, extraction);
}

/** Gives each loose document its file's text, where OCR has changed that. Text that came with a load file stays. */
export function refreshLooseTexts(project: Project): void {
  // OCR only adds to a text, and lengths are known without reading any.
  const changed = project.rows<{ document: number; file: number }>(
    `SELECT document, file FROM attachments CROSS JOIN documents ON documents.id = document
       CROSS JOIN bodies USING (document) CROSS JOIN file_texts USING (file)
     WHERE kind = 'text' AND parent IS NULL AND octet_length(bodies.text) != octet_length(file_texts.text)
       AND (key GLOB 'file-*' OR trim(bodies.text, char(9, 10, 12, 32)) = '')`,
  );
  if (changed.length === 0) return;
  project.write([], () => {
    for (const { document, file } of changed) {
      const sql = 'UPDATE bodies SET text = (SELECT text FROM file_texts WHERE file = ?) WHERE document = ?';
      project.run(sql, file, document);
      project.run('INSERT OR IGNORE INTO unindexed VALUES (?)', document);
    }
    updateIndex(project);
  });
}
