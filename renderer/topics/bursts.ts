import { type TimeInterval, utcMonth, utcYear } from 'd3-time';
import type { Topic, TopicBurst } from '../../app/protocol/topics.ts';
import { allOf } from '../search/conditions.ts';
import { view } from '../state/view.svelte.ts';
import { formatDate, formatMonth } from '../ui/format.ts';
import { within } from '../ui/periods.ts';

/** In years, months or days, whichever says it exactly. */
export function describePeriod({ since, until }: Pick<TopicBurst, 'since' | 'until'>): string {
  const isWhole = (unit: TimeInterval): boolean =>
    [since, until].every((edge) => unit.floor(new Date(edge)).getTime() === edge);
  const formatYear = (date: number): string => String(new Date(date).getUTCFullYear());
  const format = isWhole(utcYear) ? formatYear : isWhole(utcMonth) ? formatMonth : formatDate;
  return [...new Set([format(since), format(until - 1)])].join(' to ');
}

export function describeRise({ rise }: TopicBurst): string {
  return `${rise.toFixed(rise < 10 ? 1 : 0)} times its usual share`;
}

/** Narrows the filter to a node and the time of its burst, and lists those documents beside the map. */
export function openBurst({ id, parent }: Pick<Topic, 'id' | 'parent'>, burst: TopicBurst): void {
  const { filter } = view;
  const hasNode = filter.topic === id || filter.clusters?.join() === String(id);
  const narrowed = hasNode ? filter : allOf(filter, parent === null ? { clusters: [id] } : { topic: id });
  const node = parent === null ? { cluster: id } : { cluster: null, topic: id };
  view.go({ filter: within(narrowed, burst), person: null, document: null, ...node });
}
