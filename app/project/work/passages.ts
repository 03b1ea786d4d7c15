// A finding's passage travels as a position and a hash, and is read again from the receiving project's own text.

import { readAttachmentsWithHash, readAttachmentText, shownName } from '../../store/attachments/views.ts';
import { readStored } from '../../store/importing/corrections.ts';
import type { Project } from '../../store/project.ts';
import { type Content, shortHash } from '../../store/work/items.ts';
import type { FileContent } from './file.ts';

type Sent = Extract<FileContent, { kind: 'finding' }>;

/** `sum` lets a passage that has moved be found without hashing at every place. */
export function hashPassage(passage: string): Sent['passage'] {
  let sum = 0;
  for (let at = 0; at < passage.length; at++) sum += passage.charCodeAt(at);
  return { length: passage.length, sum, hash: shortHash(passage) };
}

function findPassage(text: string, { length, sum, hash }: Sent['passage']): string | undefined {
  let running = 0;
  for (let end = 0; end <= text.length; end++) {
    const start = end - length;
    if (start >= 0 && running === sum && shortHash(text.slice(start, end)) === hash)
      return text.slice(start, end);
    running += text.charCodeAt(end) - (start >= 0 ? text.charCodeAt(start) : 0);
  }
  return undefined;
}

function textsOf(
  project: Project,
  document: number,
  file: string | null,
): { text: string; name: string | null }[] {
  if (file !== null)
    return readAttachmentsWithHash(project, document, file).map((row) => ({
      text: readAttachmentText(project, row),
      name: shownName(row.name),
    }));
  const stored = readStored(project, document);
  return (stored ? [stored.text, stored.claims, stored.title] : []).map((text) => ({ text, name: null }));
}

export function receiveFinding(project: Project, document: number, sent: Sent): Content | undefined {
  const { kind, file, start, note, date } = sent;
  for (const { text, name } of textsOf(project, document, file)) {
    const passage = findPassage(text, sent.passage);
    if (passage !== undefined) return { kind, file, file_name: name, passage, start, note, date };
  }
  return undefined;
}
