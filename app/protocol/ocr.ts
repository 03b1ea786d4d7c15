import { z } from 'zod';

/** What OCR made of one page. */
export interface Recognition {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

export interface OcrResult {
  /** The distinct files that were finished. */
  files: number;
  /** Of those, the ones with a page that could not be read. */
  failed: number;
  /** The pages that this job tried, and not those of a stopped one. */
  pages: number;
}

export interface WaitingScans {
  /** Distinct ones, however many messages carry them. */
  files: number;
  /** Those still to be tried. */
  pages: number;
}

export const ocrJobs = {
  /** Reads every scan that waits. Run again after a stop, it repeats no page. */
  ocr: { params: z.object({}), result: z.custom<OcrResult>() },
};

export const ocrMethods = {
  'ocr.waiting': { params: z.object({}), result: z.custom<WaitingScans>() },
};
