import { parsePublication } from '../../protocol/publications.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { isKeyedByDigest } from '../copies.ts';
import { IN_MEMORY } from '../file.ts';
import type { Project } from '../project.ts';
import { spaceOut } from './words.ts';

/** A patent is also found without its kind code, and without its office. */
function spellingsOf(key: string): string[] {
  const found = parsePublication(key);
  return found ? [key, found.office + found.number, found.number] : [key];
}

/** Call it once for many documents: FTS5 writes a segment whenever another statement comes between. */
export function indexDocuments(project: Project, documents: Map<number, DocumentRecord>): void {
  // A project in memory lives for one report or one repeat, and neither searches.
  if (project.path === IN_MEMORY) return;
  for (const [id, record] of documents) {
    const { id: key, title, text, parties, mail, patent } = record;
    const names = [
      ...parties.flatMap(({ name, address }) => [name, address]),
      ...(mail?.attachments ?? []),
      ...(isKeyedByDigest(record) ? [] : spellingsOf(key)),
    ];
    const columns = [title, patent ? `${text}\n${patent.claims}` : text, names.join('\n')].map(spaceOut);
    project.run('INSERT INTO search (rowid, title, text, people) VALUES (?, ?, ?, ?)', id, ...columns);
  }
}

export function unindexDocument(project: Project, id: number): void {
  project.run('DELETE FROM search WHERE rowid = ?', id);
}
