import { PDFiumDocument } from '@hyzyla/pdfium';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { MAX_FILE_CHARACTERS } from '../../../protocol/limits.ts';
import { formatCount } from '../../../wording/format.ts';
import { discardPdfium, loadPdfium, type PdfiumApi } from '../pdfium.ts';
import { bytesOf, stringOf, withName } from './pdf-memory.ts';
import { isGarbled, isScan } from './pdf-scans.ts';
import { pageText } from './pdf-text.ts';
import { checkUnpackedSize, damaged, isoDate, LOCKED, type Reading, RESTRICTED } from './reading.ts';

const LOCK_ERRORS = [4, 5];
const ANNOTATION = { link: 2, popup: 16, file: 17, widget: 20 };
/** A form whose pages only say that another viewer is needed. */
const DYNAMIC_FORM = 2;

export async function readPdf(bytes: Buffer): Promise<Reading> {
  const { api } = await loadPdfium();
  try {
    const documentPtr = api.wasmExports.malloc(bytes.length);
    api.HEAPU8.set(bytes, documentPtr);
    const handle = api._FPDF_LoadMemDocument(documentPtr, bytes.length, 0);
    if (!handle) {
      api.wasmExports.free(documentPtr);
      if (LOCK_ERRORS.includes(api._FPDF_GetLastError())) return LOCKED;
      throw damaged();
    }
    const document = new PDFiumDocument({ module: api, documentIdx: handle, documentPtr });
    try {
      const reading = await readDocument(api, document, handle);
      return isCutShort(bytes)
        ? { ...reading, outcome: 'failed', reason: 'The file is cut short.' }
        : reading;
    } finally {
      document.destroy();
    }
  } catch (error) {
    if (!(error instanceof SkeinError)) discardPdfium();
    throw error;
  }
}

/** PDFium opens what is left of such a file without a word. Earlier revisions have an end mark too. */
function isCutShort(bytes: Buffer): boolean {
  const end = bytes.lastIndexOf('%%EOF');
  return end < 0 || /\d \d+ obj/.test(bytes.toString('latin1', end, end + 1024));
}

async function readDocument(api: PdfiumApi, document: PDFiumDocument, handle: number): Promise<Reading> {
  const formType = api._FPDF_GetFormType(handle);
  const form = formType === 0 ? 0 : document.initializeFormFields();
  const scans: number[] = [];
  const attached = Array.from({ length: api._FPDFDoc_GetAttachmentCount(handle) }, (_, index) =>
    fileOf(api, api._FPDFDoc_GetAttachment(handle, index)),
  );
  let text = formType === DYNAMIC_FORM ? await dynamicFormText(api, handle) : '';
  let lost = 0;
  for (let index = 0; index < document.getPageCount() && text.length <= MAX_FILE_CHARACTERS; index++) {
    const page = api._FPDF_LoadPage(handle, index);
    if (page) {
      const words = pageText(api, page);
      const garbled = isGarbled(words);
      if (garbled || isScan(api, page, words)) scans.push(index);
      text += [garbled ? '' : words, ...annotationsOf(api, page, form, attached)]
        .join('\n')
        .replaceAll('\f', ' ');
      api._FPDF_ClosePage(page);
    } else lost++;
    text += '\f';
  }
  const members = attached.flat();
  if (members.some(({ name }) => name.startsWith('MicrosoftIRMServices'))) return RESTRICTED;
  checkUnpackedSize(members.reduce((sum, { bytes }) => sum + bytes.length, 0));
  return {
    text,
    scans,
    members,
    title: document.getMetaText('Title') ?? '',
    author: document.getMetaText('Author') ?? '',
    date: dateOf(document.getMetaText('CreationDate')) ?? dateOf(document.getMetaText('ModDate')),
    ...(lost > 0 && {
      outcome: 'failed',
      reason: `The file is damaged: ${formatCount(lost, 'page')} could not be read.`,
    }),
  };
}

/** Comments and what was typed into a form. Files that are pinned to the page join `attached`. */
function annotationsOf(api: PdfiumApi, page: number, form: number, attached: NamedFile[][]): string[] {
  const texts: string[] = [];
  for (let index = 0, count = api._FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = api._FPDFPage_GetAnnot(page, index);
    const kind = api._FPDFAnnot_GetSubtype(annotation);
    if (kind === ANNOTATION.file) attached.push(fileOf(api, api._FPDFAnnot_GetFileAttachment(annotation)));
    if (kind === ANNOTATION.widget) {
      const value = stringOf(api, (at, size) => api._FPDFAnnot_GetFormFieldValue(form, annotation, at, size));
      if (value !== 'Off') texts.push(value);
    } else if (kind !== ANNOTATION.link && kind !== ANNOTATION.popup) {
      texts.push(
        withName(api, 'Contents', (key) =>
          stringOf(api, (at, size) => api._FPDFAnnot_GetStringValue(annotation, key, at, size)),
        ),
      );
    }
    api._FPDFPage_CloseAnnot(annotation);
  }
  return texts.filter(Boolean);
}

function fileOf(api: PdfiumApi, attachment: number): NamedFile[] {
  const bytes = bytesOf(api, (at, size, length) => api._FPDFAttachment_GetFile(attachment, at, size, length));
  const name = stringOf(api, (at, size) => api._FPDFAttachment_GetName(attachment, at, size));
  return bytes.length > 0 ? [{ name, bytes }] : [];
}

async function dynamicFormText(api: PdfiumApi, handle: number): Promise<string> {
  const packets = Array.from({ length: api._FPDF_GetXFAPacketCount(handle) }, (_, index) =>
    bytesOf(api, (at, size, length) => api._FPDF_GetXFAPacketContent(handle, index, at, size, length)),
  );
  const xml = Buffer.concat(packets).toString();
  const { xmlWords } = await import('./text.ts');
  return `${xmlWords(xml.match(/<(text|exData|xfa:data)\b[^>]*(?<!\/)>.*?<\/\1\s*>/gs)?.join('') ?? '')}\n`;
}

function dateOf(written: string | null): number | undefined {
  const parts: (string | undefined)[] | null =
    /^(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)?(\d\d)?(\d\d)?(?:([+-]\d\d)'?(\d\d)?)?/.exec(written ?? '');
  if (!parts) return undefined;
  const [hour = '00', minute = '00', second = '00', zone = '+00', zoneMinute = '00'] = parts.slice(4);
  return isoDate(`${parts.slice(1, 4).join('-')}T${hour}:${minute}:${second}${zone}:${zoneMinute}`);
}
