// A finding keeps its words and not just their place, since reading a source again may move them.

import type { Attachment } from '../../protocol/attachment-views.ts';
import type { Span } from '../../protocol/documents.ts';
import type { Finding, TextPart } from '../../protocol/findings.ts';
import { listAttachments, readAttachment, readAttachmentText } from '../../store/attachments/views.ts';
import type { StoredDocument } from '../../store/documents/documents.ts';
import type { FindingRow } from '../../store/findings/findings.ts';
import type { Project } from '../../store/project.ts';
import { idOfFile } from '../../corpus/loose/record.ts';

export interface PartText {
  part: TextPart;
  attachment?: Attachment;
  read(): string;
}

/** A loose document is its file, and takes its id from it. */
export function isOwnFile(key: string, sha256: string | null): boolean {
  return sha256 !== null && key === idOfFile({ sha256 });
}

export function textsOf(project: Project, { id, key, text, claims }: StoredDocument): PartText[] {
  const attachments = listAttachments(project, id).filter(({ sha256 }) => !isOwnFile(key, sha256));
  return [
    { part: 'text', read: () => text },
    { part: 'claims', read: () => claims },
    ...attachments.map((attachment) => ({
      part: attachment.id,
      attachment,
      read: () => readAttachmentText(project, readAttachment(project, attachment.id)),
    })),
  ];
}

/** What typing or pasting changes: line breaks, the shape of quotation marks, and how accents are encoded. */
function fold(text: string): { folded: string; spans: Span[] } {
  const spans: Span[] = [];
  const folded = text.replace(/\s+|[^]\p{M}*/gu, (unit: string, start: number) => {
    const plain = /^\s/.test(unit) ? ' ' : unit.normalize().replace(/[‘’]/, "'").replace(/[“”]/, '"');
    for (let at = 0; at < plain.length; at++) spans.push({ start, end: start + unit.length });
    return plain;
  });
  return { folded, spans };
}

function startsOf(text: string, wanted: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) starts.push(at);
  return starts;
}

/** Of several, the one nearest to `near`. */
export function findPassage(text: string, passage: string, near: number): Span | undefined {
  let found = startsOf(text, passage).map((start) => ({ start, end: start + passage.length }));
  if (found.length === 0) {
    const [{ folded, spans }, wanted] = [fold(text), fold(passage).folded];
    found = startsOf(folded, wanted).map((at) => ({
      start: spans[at].start,
      end: spans[at + wanted.length - 1].end,
    }));
  }
  return found.sort((a, b) => Math.abs(a.start - near) - Math.abs(b.start - near)).at(0);
}

export function placeOf(
  texts: PartText[],
  { file, file_name, passage, start }: FindingRow,
): Finding['place'] {
  const candidates = texts.filter(({ attachment }) =>
    attachment
      ? file === null
        ? attachment.name === file_name
        : attachment.sha256 === file
      : file === null && file_name === null,
  );
  const unmoved = candidates.filter((text) => text.read().startsWith(passage, start));
  for (const text of [...unmoved, ...candidates]) {
    const span = findPassage(text.read(), passage, start);
    if (span) return { part: text.part, ...span };
  }
  return null;
}
