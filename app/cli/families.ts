import type { ProjectService } from '../project/service.ts';
import type { Unit } from '../protocol/families.ts';
import type { Filter, Order } from '../protocol/filter.ts';
import { countIn } from '../wording/families.ts';
import { formatCount } from '../wording/format.ts';

interface ListedFamilies {
  /** Both are absent where the project has no family to fold. */
  unit?: Unit;
  publications?: number;
  /** By listed document, the ids of those that it stands for. */
  folded: Map<number, string[]>;
  /** Such as `12 families (15 publications)`. */
  found: string;
}

/** What a list of `ids` has folded away, of which the first `top` are shown. */
export async function findFamilies(
  project: ProjectService,
  filter: Filter & { unit: Unit },
  ids: Int32Array,
  { top, order }: { top: number; order: Order },
): Promise<ListedFamilies> {
  const { hasFamilies, mixed } = await project.call('project.overview', {});
  const folded = new Map<number, string[]>();
  if (!hasFamilies) return { folded, found: formatCount(ids.length, 'document') };
  const { unit } = filter;
  const shown = new Set(ids.subarray(0, top));
  let publications = ids.length;
  for (const [id, others] of await project.call('documents.folded', { filter, order })) {
    publications += others.length;
    if (shown.has(id))
      folded.set(
        id,
        (await project.call('documents.rows', { ids: others })).map(({ key }) => key),
      );
  }
  const unfolded = unit === 'family' ? ` (${countIn('publication', publications, mixed)})` : '';
  return { unit, publications, folded, found: countIn(unit, ids.length, mixed) + unfolded };
}
