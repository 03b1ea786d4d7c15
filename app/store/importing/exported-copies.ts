import type { DocumentRecord } from '../../protocol/records.ts';
import { documentWithKey } from '../documents/documents.ts';
import type { Project } from '../project.ts';
import { wordingOf } from './wording.ts';

/**
 * The document that an export wrote this message from. It may have gone without some attachments, which changes its
 * fingerprints. Anyone can write the header, so the date and the words must agree too.
 */
export function findExported(
  project: Project,
  { exportedAs, title, text, date }: DocumentRecord,
): number | undefined {
  const document = exportedAs === undefined ? undefined : documentWithKey(project, exportedAs);
  if (document === undefined) return undefined;
  const [stored] = project.rows<Pick<DocumentRecord, 'title' | 'text' | 'date'>>(
    'SELECT title, text, date FROM documents JOIN bodies ON document = id WHERE id = ?',
    document,
  );
  const isSame =
    Math.abs((stored.date ?? 0) - (date ?? 0)) < 1000 &&
    wordingOf(stored.title) === wordingOf(title) &&
    wordingOf(stored.text) === wordingOf(text);
  return isSame ? document : undefined;
}
