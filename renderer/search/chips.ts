import type { Exchange, Filter } from '../../app/protocol/filter.ts';
import { MARKS } from '../../app/protocol/marks.ts';
import { project } from '../state/project.svelte.ts';
import { capitalise, fileName, formatDate } from '../ui/format.ts';

/** One condition of the filter, in words. */
export interface Chip {
  name: string;
  text: string;
  /** The change to the filter that takes the condition away. */
  removal: Filter;
}

function describeDates({ since, until }: Filter): string | undefined {
  if (until === undefined) return since === undefined ? undefined : `from ${formatDate(since)}`;
  return `${since === undefined ? 'up' : formatDate(since)} to ${formatDate(until - 1)}`;
}

function describeClusters(clusters: number[]): string {
  return clusters.length === 1 ? project.clusterName(clusters[0]) : clusters.join(', ');
}

const EXCHANGES: Record<Exchange['kind'], [name: string, joint: string]> = {
  wrote: ['From', 'to'],
  corresponded: ['Between', 'and'],
  received: ['Received by', 'and'],
};

function withoutItem<Item>(items: Item[], index: number): Item[] | undefined {
  return items.length > 1 ? items.toSpliced(index, 1) : undefined;
}

/** Those whose names the chips need. */
export function peopleNamedBy({ people = [], roles = [], exchanges = [] }: Filter): number[] {
  return [...people, ...roles.map(({ person }) => person), ...exchanges.flatMap((pair) => pair.people)];
}

export function toChips(filter: Filter, names: ReadonlyMap<number, string>): Chip[] {
  const {
    clusters,
    label,
    group,
    input,
    sample,
    documents,
    people = [],
    roles = [],
    exchanges = [],
  } = filter;
  const nameOf = (person: number): string => names.get(person) ?? '…';
  const conditions: [name: string, text: string | undefined, ...keys: (keyof Filter)[]][] = [
    ['Search', filter.query, 'query'],
    ['Date', describeDates(filter), 'since', 'until'],
    ['Cluster', clusters && describeClusters(clusters), 'clusters', 'run'],
    ['Custodian', filter.custodian, 'custodian'],
    ['Label', label === null ? 'none' : label, 'label'],
    ['Predicted', filter.prediction, 'prediction', 'model'],
    ['Class', filter.class, 'class'],
    [capitalise(project.words.group), group === undefined ? undefined : 'only this one', 'group'],
    ['Kept from', input && fileName(input), 'input'],
    ['Only', sample ? 'the validation sample' : undefined, 'sample'],
    ['Only', filter.linked ? 'those with links' : undefined, 'linked'],
    ['Only', filter.spelling === undefined ? undefined : 'one spelling', 'spelling'],
    ['Only', filter.labelConflict ? 'label conflicts' : undefined, 'labelConflict'],
    ['Marked', filter.mark && MARKS[filter.mark].name, 'mark'],
    ['Only', documents && project.count(documents.length), 'documents'],
  ];
  return [
    ...conditions.flatMap(([name, text, ...keys]) =>
      text === undefined
        ? []
        : { name, text, removal: Object.fromEntries(keys.map((key) => [key, undefined])) },
    ),
    ...people.map((person, index) => ({
      name: index === 0 && filter.role ? capitalise(filter.role) : 'With',
      text: nameOf(person),
      removal: {
        people: withoutItem(people, index),
        role: index === 0 ? undefined : filter.role,
      },
    })),
    ...roles.map(({ person, role }, index) => ({
      name: capitalise(role),
      text: nameOf(person),
      removal: { roles: withoutItem(roles, index) },
    })),
    ...exchanges.map(({ kind, people: pair }, index) => ({
      name: EXCHANGES[kind][0],
      text: pair.map(nameOf).join(` ${EXCHANGES[kind][1]} `),
      removal: { exchanges: withoutItem(exchanges, index) },
    })),
  ];
}
