import { collectEnvelopes, type Envelopes, spliceEnvelopes } from '../../corpus/envelopes.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { readEnvelopes } from '../../store/preparation/outline.ts';
import type { Project } from '../../store/project.ts';

export interface UpdatedEnvelopes {
  envelopes: Envelopes;
  /** By row: it is new, or was edited. */
  changed: Uint8Array;
  /** The parties that are on those rows, or were. */
  named: number[];
}

/** Reads the documents that `earlier` lacks, and those that were edited since. */
export function updateEnvelopes(project: Project, earlier?: Envelopes): UpdatedEnvelopes {
  const fresh = collectEnvelopes(readEnvelopes(project, { all: !earlier }));
  if (!earlier)
    return { envelopes: fresh, changed: new Uint8Array(fresh.documents.length).fill(1), named: [] };
  const rowOf = rowFinder(earlier.documents);
  let count = earlier.documents.length;
  const rows = fresh.documents.map((id) => (rowOf(id) < 0 ? count++ : rowOf(id)));
  const changed = new Uint8Array(count);
  const named = Array.from(fresh.participation.parties);
  const { offsets, parties } = earlier.participation;
  for (const row of rows) {
    changed[row] = 1;
    if (row < earlier.documents.length)
      for (let at = offsets[row]; at < offsets[row + 1]; at++) named.push(parties[at]);
  }
  return { envelopes: spliceEnvelopes(earlier, fresh, rows), changed, named };
}
