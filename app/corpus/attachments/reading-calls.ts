// What a process of `FileReaders` can be asked. Each call loads only its own libraries.
import type { Extraction, NamedFile } from '../../protocol/attachments.ts';
import type { DrawnPage } from '../../protocol/file-pages.ts';
import type { Recognition } from '../../protocol/ocr.ts';

/** Of a PDF or a picture, from 0. */
export interface FilePage {
  type: string;
  bytes: Uint8Array;
  page: number;
}

export async function extract(file: NamedFile): Promise<Extraction> {
  // They arrive as a view of a larger buffer, which some libraries would read whole.
  return (await import('./extract.ts')).extractFile({ ...file, bytes: new Uint8Array(file.bytes) });
}

export async function draw({ width, ...file }: FilePage & { width: number }): Promise<DrawnPage> {
  return file.type === 'pdf'
    ? (await import('./pages/pdf.ts')).drawPdfPage(file, width)
    : (await import('./pages/picture.ts')).drawPicture(file, width);
}

export async function recognise(file: FilePage): Promise<Recognition> {
  const page =
    file.type === 'pdf'
      ? await (await import('./pages/pdf.ts')).scanPdfPage(file)
      : (await import('./pages/picture.ts')).scanPicture(file);
  return (await import('./pages/tesseract.ts')).recognisePage(page);
}
