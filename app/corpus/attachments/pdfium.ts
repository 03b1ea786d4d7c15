import { PDFiumLibrary, PDFiumModule } from '@hyzyla/pdfium';

/** What the module exports and its typings lack. */
type Untyped =
  | '_FPDF_InitLibrary'
  | '_FPDF_GetFormType'
  | '_FPDF_GetXFAPacketCount'
  | '_FPDF_GetXFAPacketContent'
  | '_FPDFAnnot_GetFileAttachment'
  | '_FPDFAnnot_GetFormFieldValue'
  | '_FPDFAnnot_GetStringValue'
  | '_FPDFAnnot_GetSubtype'
  | '_FPDFAttachment_GetFile'
  | '_FPDFAttachment_GetName'
  | '_FPDFDoc_GetAttachment'
  | '_FPDFDoc_GetAttachmentCount'
  | '_FPDFFormObj_CountObjects'
  | '_FPDFFormObj_GetObject'
  | '_FPDFPage_CloseAnnot'
  | '_FPDFPage_GetAnnot'
  | '_FPDFPage_GetAnnotCount'
  | '_FPDFPageObj_GetMatrix'
  | '_FPDFText_GetCharBox'
  | '_FPDFText_GetCharIndexFromTextIndex'
  | '_FPDFText_GetCharOrigin'
  | '_FPDFText_GetFontSize'
  | '_FPDFText_GetMatrix'
  | '_FPDFText_GetTextObject'
  | '_FPDFText_GetUnicode'
  | '_FPDFTextObj_GetFont'
  | '_FPDFFont_GetGlyphWidth'
  | '_FPDFText_GetLooseCharBox';

/** PDFium's own functions. */
export type PdfiumApi = Awaited<ReturnType<typeof PDFiumModule>> &
  Record<Untyped, (...values: number[]) => number> & { HEAPF32: Float32Array };

export interface Pdfium {
  library: PDFiumLibrary;
  api: PdfiumApi;
}

let loaded: Promise<Pdfium> | undefined;

/** One instance for the process. It has no script engine, and sees no files and no network. */
export function loadPdfium(): Promise<Pdfium> {
  return (loaded ??= start());
}

/** After a trap, the memory of an instance cannot be trusted. */
export function discardPdfium(): void {
  loaded = undefined;
}

async function start(): Promise<Pdfium> {
  const api = (await PDFiumModule({})) as PdfiumApi;
  api._FPDF_InitLibrary();
  return { api, library: new PDFiumLibrary(api) };
}
