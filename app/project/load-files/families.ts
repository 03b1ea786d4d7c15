// A document and what is attached to it, as the rows of a load file.

import type { DatRow } from '../../export/load-files/dat.ts';
import { DOCUMENT_TYPES } from '../../protocol/load-files.ts';
import {
  type CarriedFile,
  listAttachedMessages,
  listCarriedFiles,
  mayBeMessage,
} from '../../store/attachments/attached-messages.ts';
import { readFileContent } from '../../store/attachments/contents.ts';
import { readAttachmentText } from '../../store/attachments/views.ts';
import { documentReader, readParties } from '../../store/documents/documents.ts';
import { readCustody } from '../../store/load-files/load-files.ts';
import type { Project } from '../../store/project.ts';
import { readTags } from '../../store/tags/tags.ts';
import { messageWriter, type Shortfall } from '../exporting/document-file.ts';

export interface FamilyRow {
  /** Absent for an attached file. */
  document?: number;
  /** Of the row that it is attached to, within the family. */
  parent?: number;
  cells: Pick<
    DatRow,
    'type' | 'custodians' | 'folder' | 'parties' | 'title' | 'date' | 'messageId' | 'fileName' | 'tags'
  >;
  text: string;
  native?: { bytes: Uint8Array; extension: string };
}

const NO_DOCUMENT = { parties: [], title: '', date: null, messageId: '', tags: [] };

function extensionOf({ name, type }: CarriedFile): string {
  return /\.(\w{1,8})$/.exec(name)?.[1].toLowerCase() ?? (type === null || type === '' ? 'bin' : type);
}

/** `leftAside` are messages that may not leave inside another. `note` hears where a message is not as received. */
export function familyReader(
  project: Project,
  leftAside: Set<number>,
  note: (shortfall: Shortfall) => void,
): (document: number) => FamilyRow[] {
  const read = documentReader(project, {});
  const write = messageWriter(project);
  const nativeOf = (file?: CarriedFile): FamilyRow['native'] => {
    const bytes = file?.file ? readFileContent(project, file.file) : undefined;
    return file && bytes && { bytes, extension: extensionOf(file) };
  };

  /** `as` is the attachment that an attached message stands as. */
  function add(
    rows: FamilyRow[],
    document: number,
    around: number[],
    parent?: number,
    as?: CarriedFile,
  ): void {
    const { title, date, text, claims, mail } = read(document);
    const custody = readCustody(project, document);
    const files = listCarriedFiles(project, document);
    const cells = {
      ...custody,
      title,
      date,
      parties: readParties(project, document),
      messageId: mail?.messageId ?? '',
      tags: readTags(project, document),
    };
    if (!mail) {
      rows.push({
        document,
        cells: { ...cells, type: DOCUMENT_TYPES.other, fileName: files.at(0)?.name ?? '' },
        text: claims === '' ? text : `${text}\n\n${claims}`,
        native: nativeOf(files.at(0)),
      });
      return;
    }

    const { name, bytes, shortfalls } = write(document);
    shortfalls.forEach(note);
    const isWhole = !shortfalls.has('removed') && !shortfalls.has('setAside');
    // The copy that was attached, since another may show more, such as a Bcc.
    const carried = isWhole ? nativeOf(as) : undefined;
    const here = rows.length;
    rows.push({
      document,
      parent,
      cells: { ...cells, type: DOCUMENT_TYPES.message, fileName: as?.name ?? name },
      text,
      native: carried
        ? { ...carried, extension: as?.type === 'msg' ? 'msg' : 'eml' }
        : { bytes, extension: 'eml' },
    });

    const attached = listAttachedMessages(project, document);
    const addMessage = (inner: number | null, file?: CarriedFile): void => {
      if (inner !== null && !leftAside.has(inner) && inner !== document && !around.includes(inner))
        add(rows, inner, [...around, document], here, file);
    };
    const unplaced = attached.filter(({ attachment }) => attachment === undefined);
    for (const file of files) {
      const message = attached.find(({ attachment }) => attachment === file.id);
      if (message && (message.document !== null || message.removed)) addMessage(message.document, file);
      // Any of these files could be the message that may not leave.
      else if (isWhole || unplaced.length === 0 || !mayBeMessage(file))
        rows.push({
          parent: here,
          cells: { ...NO_DOCUMENT, ...custody, type: DOCUMENT_TYPES.attachment, fileName: file.name },
          text: readAttachmentText(project, { ...file, document, parent: null }),
          native: nativeOf(file),
        });
    }
    for (const message of unplaced) addMessage(message.document);
  }

  return (document) => {
    const rows: FamilyRow[] = [];
    add(rows, document, []);
    return rows;
  };
}
