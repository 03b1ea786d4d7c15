import type { Filter } from '../../protocol/filter.ts';
import { nodesOf } from '../../requests/filter.ts';
import { type Area, AREAS } from '../../protocol/overview.ts';
import { parseQuery } from '../../query/parse.ts';
import type { Project } from '../../store/project.ts';
import { isTextual } from './query-filter.ts';

interface CacheKey {
  name: string;
  filter: Filter;
  /** What the answer depends on besides which documents pass the filter. */
  areas?: Area[];
  variant?: unknown;
}

function areasOf({
  query,
  people,
  roles,
  owner,
  exchanges,
  mail,
  clusters,
  topic,
  isNew,
  label,
  tag,
  noted,
  sample,
  prediction,
}: Filter): readonly Area[] {
  const parsed = parseQuery(query ?? '');
  if (parsed && !isTextual(parsed)) return AREAS;
  const conditions: [Area, unknown][] = [
    ['people', query ?? people ?? roles ?? owner ?? exchanges ?? mail],
    ['standings', mail],
    ['runs', clusters ?? topic ?? isNew],
    ['labels', label],
    ['labels', sample],
    ['tags', tag],
    ['notes', noted],
    ['models', prediction],
  ];
  return [
    'corpus',
    'analyses',
    'zone',
    ...conditions.flatMap(([area, value]) => (value === undefined ? [] : area)),
  ];
}

/**
 * The window asks again after every edit, though few answers change with it.
 * Two are kept for each name: for the whole corpus, which is the slowest, and for the latest filter.
 */
export function cachedAnswer<Value>(project: Project, cacheKey: CacheKey, answer: () => Value): Value {
  const { name, filter, areas = [], variant } = cacheKey;
  const slot = Object.keys(filter).length === 0 ? name : `${name} of a filter`;
  return project.cached(slot, [...nodesOf(filter).flatMap(areasOf), ...areas], [filter, variant], answer);
}
