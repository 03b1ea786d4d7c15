import { Document, type FileChild, Footer, Packer, PageOrientation, type Paragraph } from 'docx';
import { legalInXml } from './markup.ts';

/** Lengths are in twentieths of a point, and sizes of type in halves. */
const MARGIN = 850;
/** Of A4 on its side. */
export const TEXT_WIDTH = 16_838 - 2 * MARGIN;

export interface WordFile {
  title: string;
  fontSize: number;
  footer: Paragraph;
  children: FileChild[];
}

export function toWordFile({ title, fontSize, footer, children }: WordFile): Promise<Uint8Array> {
  return Packer.toBuffer(
    new Document({
      title: legalInXml(title),
      creator: 'Skein',
      lastModifiedBy: 'Skein',
      styles: {
        default: {
          document: { run: { font: 'Arial', size: fontSize } },
          title: { run: { size: 2 * fontSize, bold: true }, paragraph: { spacing: { after: 160 } } },
        },
      },
      sections: [
        {
          properties: {
            page: {
              size: { orientation: PageOrientation.LANDSCAPE },
              margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN, footer: MARGIN / 2 + 5 },
            },
          },
          footers: { default: new Footer({ children: [footer] }) },
          children,
        },
      ],
    }),
  );
}
