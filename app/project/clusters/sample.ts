// A large corpus is fitted and named on a sample. place-others.ts then places the rest of it.

import { countLabels } from '../../analysis/topics/labels.ts';
import { createRandom, shuffle } from '../../numeric/random.ts';
import type { ClusterRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { DEFAULT_SAMPLE_SIZE, MAX_MEMBERSHIPS, MOST_FITTED_WHOLE } from '../../protocol/limits.ts';
import { formatCount } from '../../wording/format.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { narrowCorpus } from '../preparation/narrow.ts';

export interface Sample {
  whole: Corpus;
  corpus: Corpus;
  /** Rows of the whole, ascending. */
  rows: Int32Array;
}

/** No more than this many come of a run that chooses their number. */
const MOST_CHOSEN = 40;

/** The others are placed by their words above all, which would belie a run from the links or of people. */
function canSample({ method, view, balance }: ClusterRequest): boolean {
  return view === 'documents' && balance < 1 && method !== 'symnmf' && method !== 'laplacian';
}

/** What was asked for, or else the default for so many documents. */
export function sampleSizeFor(request: ClusterRequest, documents: number): number | undefined {
  if (request.sampleSize !== undefined && !canSample(request))
    throw new SkeinError(
      'usage',
      'Clusters of people, or from the links alone, are not fitted on a sample.',
      {
        settings: [{ name: 'sampleSize' }],
      },
    );
  const isNeeded = documents > MOST_FITTED_WHOLE && canSample(request) && !request.preset;
  return request.sampleSize ?? (isNeeded ? DEFAULT_SAMPLE_SIZE : undefined);
}

/** A run keeps every document's share in every cluster, whether it was fitted or placed. */
export function checkMemberships(documents: number, k?: number): void {
  const most = Math.floor(MAX_MEMBERSHIPS / documents);
  // Without a sample, the fit has a lower limit of its own.
  if (documents > MOST_FITTED_WHOLE && (k ?? MOST_CHOSEN) > most)
    throw new SkeinError(
      'limit',
      `Skein finds at most ${formatCount(most, 'cluster')} in ${formatCount(documents, 'document')}.`,
      { settings: [{ name: 'k' }] },
    );
}

/** Whole threads and families, but for the last that is drawn, and the documents that are `wanted`, by id. */
export function drawSample(
  whole: Corpus,
  request: ClusterRequest,
  wanted: number[] = [],
): Sample | undefined {
  const { documents, groups } = whole;
  let left = request.sampleSize ?? Infinity;
  if (left >= documents.length) return undefined;
  const quotas = countLabels(groups);
  const order = quotas.map((_, group) => group);
  for (const group of shuffle(order, createRandom(request.seed))) {
    quotas[group] = Math.min(quotas[group], left);
    left -= quotas[group];
  }
  const rows = documents
    .map((_, row) => row)
    .filter((row) => quotas[groups[row]]-- > 0 || wanted.includes(documents[row]));
  return { whole, rows, corpus: narrowCorpus(whole, rows) };
}
