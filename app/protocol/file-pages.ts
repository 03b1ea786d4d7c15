import { z } from 'zod';

export interface DrawnPage {
  png: Uint8Array;
  /** How many the file has. */
  pages: number;
}

export const filePageMethods = {
  /** A page of a PDF, or a picture, as a PNG. `page` counts from 0. `width` is in pixels; a picture is never enlarged. */
  'files.drawPage': {
    params: z.object({
      file: z.int(),
      page: z.int().min(0).default(0),
      width: z.int().min(16).max(4000).default(1200),
    }),
    result: z.custom<DrawnPage>(),
  },
};
