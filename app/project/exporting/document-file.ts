import { safeFileName } from '../../paths/file-name.ts';
import type { MailFile } from '../../export/mail/mailbox.ts';
import { composeMessage, type Part } from '../../export/mail/mime.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import {
  type AttachedMessage,
  type Inside,
  listAttachedMessages,
  listCarriedFiles,
  mayBeMessage,
} from '../../store/attachments/attached-messages.ts';
import { readFileContent } from '../../store/attachments/contents.ts';
import { isOnlyFromOutlook, readOriginal } from '../../store/attachments/originals.ts';
import { documentReader, readParties } from '../../store/documents/documents.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { Project } from '../../store/project.ts';
import { formatCount } from '../../wording/format.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { findLeftAside } from '../search/selection.ts';

/** The ways in which a message can fall short of what was received, each as said of some number of them. */
const SHORTFALLS = {
  noOriginal: (messages: string) =>
    `The project has no original of ${messages}, so it wrote them anew. Importing their sources again gives the originals, if those are mail files.`,
  noFiles: (messages: string) =>
    `Attachments that are known only by name are missing from ${messages}. If the sources hold those files, importing them again adds them.`,
  removed: (messages: string) => `Written anew, without an attached message that was removed: ${messages}.`,
  setAside: (messages: string) =>
    `Written anew, without an attached message that is set aside: ${messages}. Restore it, or bring in what is set aside, for the original.`,
};
export type Shortfall = keyof typeof SHORTFALLS;

export function describeShortfall(shortfall: Shortfall, messages: number): string {
  return SHORTFALLS[shortfall](formatCount(messages, 'message'));
}

export interface WrittenMessage extends MailFile {
  shortfalls: Set<Shortfall>;
}

/** Gives each message as it was received, unless there is no such form or it holds a message that may not leave. */
export function messageWriter(project: Project): (document: number) => WrittenMessage {
  const read = documentReader(project, {});
  const setAside = new Set(findLeftAside(project, { analysis: WHOLE_PROJECT }));
  const warning = hasUnfinishedImport(project) ? UNFINISHED_NOTICE : undefined;

  function reasonToWithhold({ document, removed }: Inside): Shortfall[] {
    if (removed) return ['removed'];
    return document !== null && setAside.has(document) ? ['setAside'] : [];
  }

  /** `around` are the messages that it is being written into. */
  function write(document: number, around: number[], shortfalls: Set<Shortfall>): MailFile {
    const stored = read(document);
    const { key, title, date, html } = stored;
    const name = safeFileName(`${title.replace(/^[\s.]+/, '') || 'No subject'}.eml`);
    const original = readOriginal(project, document);
    const attached = listAttachedMessages(project, document);
    const withheld = attached.flatMap(({ holds }) => holds.flatMap(reasonToWithhold));
    if (original?.form === 'mime' && withheld.length === 0)
      return { name, date, bytes: original.bytes, separator: original.frame?.separator };

    for (const reason of withheld) shortfalls.add(reason);
    const { parts, missing } = partsOf(document, attached, [...around, document], shortfalls);
    if (!original && withheld.length === 0 && !isOnlyFromOutlook(project, document))
      shortfalls.add('noOriginal');
    if (missing.length > 0) shortfalls.add('noFiles');
    const bytes = composeMessage({
      ...stored,
      id: key,
      html: html ?? undefined,
      parties: readParties(project, document),
      parts,
      missing,
      transportHeaders: original?.form === 'msg' ? undefined : original?.bytes,
      warning,
    });
    return { name, date, bytes, separator: original?.frame?.separator };
  }

  function partsOf(
    document: number,
    attached: AttachedMessage[],
    around: number[],
    shortfalls: Set<Shortfall>,
  ): { parts: Part[]; missing: string[] } {
    const isClear = ({ holds }: AttachedMessage): boolean => holds.flatMap(reasonToWithhold).length === 0;
    const rewritten = (message: AttachedMessage, name: string): Part[] =>
      message.document === null || around.includes(message.document) || reasonToWithhold(message).length > 0
        ? []
        : [{ name, bytes: write(message.document, around, shortfalls).bytes, isMessage: true }];
    const unplaced = attached.filter(({ attachment }) => attachment === undefined);
    const parts = unplaced.flatMap((message) => rewritten(message, ''));
    const missing: string[] = [];
    for (const row of listCarriedFiles(project, document)) {
      const { name, file, type } = row;
      const message = attached.find(({ attachment }) => attachment === row.id);
      // Any of these files could be the one that may not leave.
      if (mayBeMessage(row) && !unplaced.every(isClear)) continue;
      if (message && !isClear(message)) {
        parts.push(...rewritten(message, name));
        continue;
      }
      const bytes = file === null ? undefined : readFileContent(project, file);
      const written = bytes
        ? [{ name, bytes, isMessage: message !== undefined && type === 'eml' }]
        : ((message && rewritten(message, name)) ?? []);
      parts.push(...written);
      if (written.length === 0) missing.push(name);
    }
    return { parts, missing };
  }

  return (document) => {
    const shortfalls = new Set<Shortfall>();
    return { ...write(document, [], shortfalls), shortfalls };
  };
}

/** What saving one document gives: a message as EML, or a loose file itself. `warnings` say where it is not as received. */
export function documentFile(
  project: Project,
  document: number,
): { name: string; bytes: Buffer; warnings: string[] } {
  if (documentReader(project, {})(document).mail) {
    const { name, bytes, shortfalls } = messageWriter(project)(document);
    return { name, bytes, warnings: [...shortfalls].map((shortfall) => describeShortfall(shortfall, 1)) };
  }
  const own = listCarriedFiles(project, document).at(0);
  const bytes = own?.file ? readFileContent(project, own.file) : undefined;
  if (!own || !bytes) throw new SkeinError('input', 'This document has no file of its own.');
  return { name: safeFileName(own.name), bytes, warnings: [] };
}
