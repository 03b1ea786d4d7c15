// Bulk mail is taken out of a corpus before the fit. branch.ts puts it back as the last cluster.

import { SMALLEST_NODE } from '../../analysis/topics/tree.ts';
import type { BulkReason } from '../../protocol/bulk.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { readBulkReasons } from '../../store/bulk/bulk.ts';
import { loadRunArrays } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { narrowCorpus } from '../preparation/narrow.ts';
import { findBulkMail } from './find.ts';

export interface Separation {
  whole: Corpus;
  personal: Corpus;
  /** Rows of the whole. */
  personalRows: Int32Array;
  bulkRows: Int32Array;
  /** By document id. */
  reasons: Map<number, BulkReason>;
}

/** With fewer personal messages, by count or by share, the bulk mail is what the analyst wants clustered. */
const LEAST_PERSONAL = { count: 20, share: 0.05 };

function separate(whole: Corpus, reasons: Map<number, BulkReason>): Separation {
  const rows = Int32Array.from(whole.documents.keys());
  const bulkRows = rows.filter((row) => reasons.has(whole.documents[row]));
  const personalRows = rows.filter((row) => !reasons.has(whole.documents[row]));
  const personal = bulkRows.length > 0 ? narrowCorpus(whole, personalRows) : whole;
  return { whole, personal, personalRows, bulkRows, reasons };
}

/** Undefined where there is next to no bulk mail, or next to nothing else. */
export function separateBulk(project: Project, whole: Corpus): Separation | undefined {
  const separation = separate(whole, findBulkMail(project));
  const least = Math.max(LEAST_PERSONAL.count, LEAST_PERSONAL.share * whole.documents.length);
  const { bulkRows, personalRows } = separation;
  return bulkRows.length >= SMALLEST_NODE && personalRows.length >= least ? separation : undefined;
}

/** As a run did, but for the `released` documents. Those that it did not hold are judged now. */
export function separateAsIn(
  project: Project,
  run: number,
  whole: Corpus,
  released: number[],
): Separation | undefined {
  const reasons = readBulkReasons(project, run);
  if (!reasons) return undefined;
  const held = new Set(loadRunArrays(project, run, ['documents']).documents);
  if (whole.documents.some((document) => !held.has(document)))
    for (const [document, reason] of findBulkMail(project))
      if (!held.has(document)) reasons.set(document, reason);
  for (const document of released) reasons.delete(document);
  const separation = separate(whole, reasons);
  if (separation.personalRows.length === 0)
    throw new SkeinError('input', 'Only bulk mail is left of this run’s documents; cluster again instead.');
  return separation;
}
