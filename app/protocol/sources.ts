import { z } from 'zod';
import { importRequest, TABLE_SETTINGS, type TablePreview } from './importing.ts';
import type { ImportResult } from './ledger.ts';
import type { MethodMap } from './method.ts';
import { formatCount } from './wording.ts';

/** What goes with a source. `labels` are the analyst's own. */
export interface Losses {
  documents: number;
  labels: number;
  tags: number;
  notes: number;
  runs: number;
  models: number;
}

export function describeLosses({ documents, labels, tags, notes, runs, models }: Losses): string {
  return new Intl.ListFormat('en-GB').format([
    formatCount(documents, 'document'),
    ...(labels > 0 ? [`${formatCount(labels)} of your labels`] : []),
    ...(tags > 0 ? [`${formatCount(tags)} of your tags`] : []),
    ...(notes > 0 ? [`${formatCount(notes)} of your notes`] : []),
    ...(runs > 0 ? [formatCount(runs, 'run')] : []),
    ...(models > 0 ? [formatCount(models, 'model')] : []),
  ]);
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
