import { createHash } from 'node:crypto';
import type { Corpus } from '../preparation/corpus.ts';

/** Of what X is made from. Merging two people while PLANC runs changes the corpus's own hash, but not this. */
export function hashOfText({ counts: { rows, offsets, indices, values } }: Corpus): string {
  return createHash('sha256')
    .update(offsets)
    .update(indices.subarray(0, offsets[rows]))
    .update(values.subarray(0, offsets[rows]))
    .digest('hex');
}
