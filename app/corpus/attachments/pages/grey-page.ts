/** What OCR reads: a byte for each pixel, row after row. */
export interface GreyPage {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A3 at 300 dots an inch. A larger page is drawn more coarsely. */
export const MAX_PAGE_PIXELS = 18_000_000;
