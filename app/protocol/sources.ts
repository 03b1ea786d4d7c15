import { z } from 'zod';
import { importRequest, TABLE_SETTINGS, type TablePreview } from './importing.ts';
import type { ImportResult } from './ledger.ts';
import type { MethodMap } from './method.ts';

/** What goes with a source. `labels` are the analyst's own. */
export interface Losses {
  documents: number;
  labels: number;
  tags: number;
  notes: number;
  findings: number;
  runs: number;
  models: number;
}

/** A file or folder that the ledger lists. No other can be named, so the window need not have it picked again. */
const source = z.object({ source: z.string().min(1) });

/** The settings change those that the source was last read with. */
export const rereadRequest = importRequest.pick({ ...TABLE_SETTINGS, tables: true }).extend(source.shape);
export type RereadRequest = z.infer<typeof rereadRequest>;

export const sourceMethods = {
  'sources.losses': { params: source, result: z.custom<Losses>() },
} satisfies MethodMap;

export const sourceJobs = {
  reread: { params: rereadRequest, result: z.custom<ImportResult>() },
  previewSource: { params: rereadRequest, result: z.custom<TablePreview[]>() },
  takeOut: { params: source, result: z.custom<Losses>() },
};
