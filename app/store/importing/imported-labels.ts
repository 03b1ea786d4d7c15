import type { LabelConflict } from '../../protocol/ledger.ts';
import type { Project } from '../project.ts';

/** The analyst's label hides the imported one. `own` is undefined where they gave none, and null where they took it away. */
export function readLabelsOf(
  project: Project,
  document: number,
): { imported: string | null; own?: string | null } {
  return {
    imported: project.value<string | null>('SELECT label FROM documents WHERE id = ?', document) ?? null,
    own: project.value<string | null>('SELECT label FROM labels WHERE document = ?', document),
  };
}

/** Where the record lies that the document was made from. */
export function readKeptPlace(
  project: Project,
  document: number,
): { source: number; position: string } | undefined {
  return project.row(
    `SELECT source, position FROM ledger WHERE document = ? ORDER BY outcome != 'kept', id`,
    document,
  );
}

export function setImportedLabel(project: Project, document: number, label: string): void {
  project.run('UPDATE documents SET label = ? WHERE id = ?', label, document);
}

export function addLabelConflict(
  project: Project,
  conflict: Pick<LabelConflict, 'position' | 'document' | 'label' | 'other' | 'outcome'> & { source: number },
): void {
  project.run(
    `INSERT INTO label_conflicts (source, position, document, label, other, outcome)
     VALUES (@source, @position, @document, @label, @other, @outcome)`,
    conflict,
  );
}

/** Conflicts are numbered as they are met. */
export function lastLabelConflict(project: Project): number {
  return project.value<number | null>('SELECT max(id) FROM label_conflicts') ?? 0;
}

interface ConflictPage {
  input?: string;
  document?: number;
  /** Only those since `lastLabelConflict` gave this. */
  after?: number;
  offset?: number;
  limit?: number;
}

/** In the order in which they were met. With no limit, all of them. */
export function eachLabelConflict(
  project: Project,
  { input, document, after = 0, offset = 0, limit = -1 }: ConflictPage = {},
): IterableIterator<LabelConflict> {
  return project.each(
    `SELECT path AS source, position, c.document, key, title, c.label, other, outcome, now.label AS current
     FROM label_conflicts c JOIN sources ON sources.id = c.source JOIN documents ON documents.id = c.document
       JOIN document_labels now ON now.document = c.document
     WHERE c.id > @after AND (@input IS NULL OR input = @input) AND (@document IS NULL OR c.document = @document)
     ORDER BY c.id LIMIT @limit OFFSET @offset`,
    { input: input ?? null, document: document ?? null, after, offset, limit },
  );
}

export function countDocumentsWithLabelConflicts(project: Project): number {
  return project.value<number>('SELECT count(DISTINCT document) FROM label_conflicts') ?? 0;
}
