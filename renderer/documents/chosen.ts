import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
import type { Filter } from '../../app/protocol/filter.ts';

/** Just these, even where they are set aside or outside the open analysis. */
export function exactly(documents: Int32Array | number[]): Filter {
  return { documents, analysis: WHOLE_PROJECT, withSetAside: true };
}
