// What a process of `FileReaders` can be asked. Each call loads only its own libraries.
import type { Extraction, NamedFile } from '../../protocol/attachments.ts';
import type { DrawnPage } from '../../protocol/file-pages.ts';
import type { Recognition } from './ocr/recognise.ts';

/** Of a PDF or a picture, from 0. */
export interface FilePage {
  type: string;
  bytes: Uint8Array;
  page: number;
}

export async function extract({ name, bytes }: NamedFile): Promise<Extraction> {
  // They arrive as a view of a larger buffer, which some libraries would read whole.
  return (await import('./extract.ts')).extractFile({ name, bytes: new Uint8Array(bytes) });
}

export async function draw({ type, bytes, page, width }: FilePage & { width: number }): Promise<DrawnPage> {
  return type === 'pdf'
    ? (await import('./pages/pdf.ts')).drawPdfPage(bytes, page, width)
    : (await import('./pages/picture.ts')).drawPicture(bytes, page);
}

export async function recognise({ type, bytes, page }: FilePage): Promise<Recognition> {
  const picture =
    type === 'pdf'
      ? await (await import('./pages/pdf.ts')).scanPdfPage(bytes, page)
      : (await import('./pages/picture.ts')).pictureOfPage(bytes, page);
  return (await import('./ocr/recognise.ts')).recognisePicture(picture);
}
