import type { Extraction, FileOutcome, NamedFile } from '../../protocol/attachments.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_FILE_CHARACTERS } from '../../protocol/limits.ts';
import { formatCount } from '../../wording/format.ts';
import { bufferOf, PICTURE_TYPES, typeOf } from './file-type.ts';
import { type FormatReader, type Reading, DAMAGED } from './formats/reading.ts';

/** Each is loaded when the first such file comes. */
const READERS: [types: readonly string[], load: () => Promise<FormatReader>][] = [
  [['pdf'], async () => (await import('./formats/pdf.ts')).readPdf],
  [['docx'], async () => (await import('./formats/open-xml.ts')).readDocx],
  [['pptx'], async () => (await import('./formats/open-xml.ts')).readPptx],
  [['odt', 'ods', 'odp', 'odg'], async () => (await import('./formats/open-document.ts')).readOpenDocument],
  [['doc'], async () => (await import('./formats/doc.ts')).readDoc],
  [['ppt'], async () => (await import('./formats/ppt.ts')).readPpt],
  [['xls'], async () => (await import('./formats/workbook.ts')).readXls],
  [['xlsx'], async () => (await import('./formats/workbook.ts')).readXlsx],
  [['rtf'], async () => (await import('./formats/rtf.ts')).readRtfFile],
  [['ics', 'vcf'], async () => (await import('./formats/cards.ts')).readCards],
  [['eml', 'msg', 'tnef'], async () => (await import('./formats/message.ts')).readSavedMessage],
  [['mbox'], async () => (await import('./formats/message.ts')).readMailbox],
  [['txt', 'csv'], async () => (await import('./formats/text.ts')).readText],
  [['html', 'xml'], async () => (await import('./formats/text.ts')).readMarkup],
  [['zip', '7z', 'tar', 'gz', 'xz', 'bz2'], async () => (await import('./formats/archive.ts')).readArchive],
  [PICTURE_TYPES, async () => (await import('./formats/picture.ts')).readPicture],
];

const TOO_LONG = `Only its first ${formatCount(MAX_FILE_CHARACTERS, 'character')} were read, which is the limit.`;

/** The text of a file, or why there is none. */
export async function extractFile(file: NamedFile): Promise<Extraction> {
  const type = await typeOf(file);
  const { text = '', title, author, date, scans, members, ...fault } = await read(file, type);
  const whole = tidy(text.slice(0, MAX_FILE_CHARACTERS));
  const [name, writer] = [title, author].map((value) => tidy(value ?? '').replace(/\s+/g, ' '));
  return {
    type,
    ...outcomeOf({ ...fault, text, scans }),
    text: whole,
    ...(scans?.length && { scans }),
    ...(members?.length && { members }),
    ...(name && { title: name }),
    ...(writer && { author: writer }),
    // Programs write the start of their calendar where they have no date.
    ...(date !== undefined && date > Date.UTC(1980, 0, 2) && { date }),
  };
}

async function read(file: NamedFile, type: string): Promise<Reading> {
  const { bytes } = file;
  if (bytes.length === 0) return {};
  const load = READERS.find(([types]) => types.includes(type))?.[1];
  if (!load) return { outcome: 'unsupported', reason: 'Skein does not read this kind of file.' };
  const reader = await load();
  try {
    return await reader(bufferOf(bytes), type, file);
  } catch (error) {
    return { outcome: 'failed', reason: error instanceof SkeinError ? error.message : DAMAGED };
  }
}

function outcomeOf({ outcome, reason = '', text = '', scans = [] }: Reading): {
  outcome: FileOutcome;
  reason: string;
} {
  if (outcome) return { outcome, reason };
  if (text.length > MAX_FILE_CHARACTERS) return { outcome: 'failed', reason: TOO_LONG };
  if (scans.length === 0) return { outcome: 'read', reason };
  return {
    outcome: 'needs-ocr',
    reason: `It has ${formatCount(scans.length, 'page')} that only OCR can read.`,
  };
}

/* eslint-disable no-control-regex -- files hold control characters, and stored text must not */
function tidy(text: string): string {
  return text
    .replace(/\r\n?|\v/g, '\n')
    .replace(/[\0\xad\ufeff\ufffe\uffff]/g, '')
    .replace(/[\x01-\x08\x0e-\x1f\x7f]/g, ' ')
    .replace(/[ \t]+(\n?)/g, (spaces, lineEnd: string) => lineEnd || spaces)
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^[ \t\n]+/, '')
    .replace(/(?<![ \t\n])[ \t\n]+$/, '')
    .toWellFormed()
    .normalize('NFC');
}
