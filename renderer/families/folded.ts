import type { Filter, Order } from '../../app/protocol/filter.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';

/** Adds to rows of a list the publications folded into them, so that an edit misses none. */
export type Unfold = (ids: Int32Array | number[]) => Int32Array;

export const NOTHING_FOLDED: Unfold = (ids) => new Int32Array(ids);

export async function findUnfold(asked: Filter, order?: Order): Promise<Unfold> {
  const filter = project.inUnit(asked);
  if (filter.unit !== 'family') return NOTHING_FOLDED;
  const others = new Map(await call('documents.folded', { filter, order }));
  return (ids) => Int32Array.from([...ids].flatMap((id) => [id, ...(others.get(id) ?? [])]));
}
