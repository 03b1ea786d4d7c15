import { SkeinError } from '../../protocol/errors.ts';
import type { Noting, NotingRequest } from '../../protocol/tags.ts';
import { formatCount } from '../../wording/format.ts';
import { keyOfDocument } from '../../store/documents/documents.ts';
import { type Change, continueEdit, recordEdit } from '../../store/history/edits.ts';
import { type StampColumns, stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import { joinNotes, readNote } from '../../store/tags/notes.ts';
import { findDocuments } from '../search/selection.ts';

// A report lists the descriptions of edits, so none of them quotes a note.

const noteChange = (key: number, note: string, made: StampColumns): Change => ({
  table: 'notes',
  key,
  row: note === '' ? null : { note, ...made },
});

function planNoting(
  project: Project,
  { filter, note, append }: NotingRequest,
): { noting: Noting; changes: Change[] } {
  const documents = [...findDocuments(project, filter)];
  const changing = documents.flatMap((document) => {
    const before = readNote(project, document);
    const after = append ? joinNotes(before, note) : note;
    return after === before ? [] : { document, before, after };
  });
  const made = stampColumns(project);
  return {
    noting: {
      matched: documents.length,
      changed: changing.length,
      replaced: append ? 0 : changing.filter(({ before }) => before !== '').length,
    },
    changes: changing.map(({ document, after }) => noteChange(document, after, made)),
  };
}

export function previewNoting(project: Project, request: NotingRequest): Noting {
  return project.read(() => planNoting(project, request).noting);
}

export function noteDocuments(project: Project, request: NotingRequest): Noting {
  return project.write([], () => {
    const { noting, changes } = planNoting(project, request);
    const action = request.note === '' ? 'Take the note from' : 'Write a note on';
    if (noting.changed > 0)
      recordEdit(project, `${action} ${formatCount(noting.changed, 'document')}`, changes);
    return noting;
  });
}

export function typeNote(project: Project, document: number, note: string): void {
  const key = keyOfDocument(project, document);
  if (key === undefined) throw new SkeinError('input', 'That document is no longer in the project.');
  if (note !== readNote(project, document))
    continueEdit(project, `Change the note on document ${key}`, [
      noteChange(document, note, stampColumns(project)),
    ]);
}
