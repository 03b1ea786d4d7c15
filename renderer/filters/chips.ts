import type { Filter } from '../../app/protocol/filter.ts';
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

export function toChips(filter: Filter, names: ReadonlyMap<number, string>): Chip[] {
  const { clusters, label, group, input, sample, documents, people = [] } = filter;
  const conditions: [name: string, text: string | undefined, ...keys: (keyof Filter)[]][] = [
    ['Search', filter.query, 'query'],
    ['Date', describeDates(filter), 'since', 'until'],
    ['Cluster', clusters && describeClusters(clusters), 'clusters', 'run'],
    ['Custodian', filter.custodian, 'custodian'],
    ['Label', label === null ? 'none' : label, 'label'],
    ['Predicted', filter.prediction, 'prediction', 'model'],
    ['Class', filter.class, 'class'],
    [capitalise(project.words.group), group === undefined ? undefined : 'only this one', 'group'],
    ['Source', input && fileName(input), 'input'],
    ['Only', sample ? 'the validation sample' : undefined, 'sample'],
    ['Only', filter.linked ? 'those with links' : undefined, 'linked'],
    ['Only', filter.spelling === undefined ? undefined : 'one spelling', 'spelling'],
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
      text: names.get(person) ?? '…',
      removal: {
        people: people.length > 1 ? people.toSpliced(index, 1) : undefined,
        role: index === 0 ? undefined : filter.role,
      },
    })),
  ];
}
