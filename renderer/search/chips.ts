import type { Exchange, Filter } from '../../app/protocol/filter.ts';
import { nodesOf } from '../../app/requests/filter.ts';
import { MAIL_ROUTES } from '../../app/protocol/mail-routes.ts';
import { MARKS } from '../../app/protocol/marks.ts';
import { FACTS } from '../../app/protocol/patent-facts.ts';
import type { Topic } from '../../app/protocol/topics.ts';
import { describeCondition, FACT_NAMES } from '../../app/wording/patent-facts.ts';
import { nameOf } from '../reader/describe.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { query } from '../state/query.svelte.ts';
import { capitalise, fileName, formatDate } from '../ui/format.ts';
import { captionOf } from './captions.ts';
import type { Clause, Condition } from './conditions.ts';

/** One condition of the filter, in words. */
export interface Chip {
  name: string;
  text: string;
  negated: boolean;
  /** Its kind's place among the chips. */
  rank: number;
}

interface Names {
  people: ReadonlyMap<number, string>;
  /** By run, for those that are not on screen. */
  topics: ReadonlyMap<number, Topic[]>;
  /** By SHA-256. */
  files: ReadonlyMap<string, string>;
}

function describeDates({ since, until, timeZone }: Filter): string | undefined {
  const zone = timeZone === undefined ? '' : ` (${timeZone})`;
  if (until === undefined) return since === undefined ? undefined : `from ${formatDate(since)}${zone}`;
  return `${since === undefined ? 'up' : formatDate(since)} to ${formatDate(until - 1)}${zone}`;
}

function describeClusters(clusters: number[], run: number | undefined): string {
  if (run !== undefined && run !== project.run?.id) return `${clusters.join(' or ')} of run ${run}`;
  return clusters.map((id) => project.clusterName(id)).join(' or ') || 'none';
}

function describeTopic(id: number, run: number | undefined, names: Names): string {
  if (run === undefined || run === project.run?.id) return project.topicName(id);
  return `${names.topics.get(run)?.find((topic) => topic.id === id)?.name ?? id} of run ${run}`;
}

const EXCHANGES: Record<Exchange['kind'], [name: string, joint: string]> = {
  wrote: ['From', 'to'],
  corresponded: ['Between', 'and'],
  received: ['Received by', 'and'],
};

/** Those whose names the chips need. */
export function peopleNamedBy(filter: Filter): number[] {
  return nodesOf(filter).flatMap(({ people = [], roles = [], exchanges = [], owner }) => [
    ...(owner === undefined ? [] : [owner]),
    ...people,
    ...roles.map(({ person }) => person),
    ...exchanges.flatMap((pair) => pair.people),
  ]);
}

/** Call it while a component is being set up. */
export function followNames(filter: () => Filter): () => Names {
  const people = query(['corpus', 'people'], async () => {
    const ids = peopleNamedBy(filter());
    const found = await call('people.identify', { ids });
    return new Map(found.map((person, at) => [ids[at], person ? nameOf(person) : 'someone since removed']));
  });
  const topics = query(['corpus', 'runs', 'names'], async () => {
    const runs = nodesOf(filter()).flatMap(({ topic, run }) => (topic === undefined ? [] : (run ?? [])));
    const trees = [...new Set(runs)].map(
      async (run) => [run, await call('topics.list', { filter: { run } })] as const,
    );
    return new Map(await Promise.all(trees));
  });
  const files = query(['corpus'], async () => {
    const hashes = nodesOf(filter()).flatMap(({ file }) => file ?? []);
    const found = await call('attachments.names', { files: hashes });
    return new Map(found.map((name, at) => [hashes[at], name ?? 'a file since removed']));
  });
  return () => ({
    people: people.value ?? new Map(),
    topics: topics.value ?? new Map(),
    files: files.value ?? new Map(),
  });
}

export function toChip({ leaf: filter, negated }: Condition, names: Names): Chip {
  const { clusters, topic, label, group, input, sample, documents } = filter;
  const [held, exchange] = [filter.roles?.[0], filter.exchanges?.[0]];
  const named = (person: number): string => names.people.get(person) ?? '…';
  const conditions: [name: string, text: string | undefined][] = [
    ['Search', filter.query && filter.timeZone ? `${filter.query} (${filter.timeZone})` : filter.query],
    ['Date', describeDates(filter)],
    ['Cluster', clusters && describeClusters(clusters, filter.run)],
    ['Topic', topic === undefined ? undefined : describeTopic(topic, filter.run, names)],
    ['Only', filter.isNew ? 'new since the run' : undefined],
    ['Custodian', filter.custodian],
    ['Mail', filter.mail && MAIL_ROUTES[filter.mail]],
    ['From', filter.domainTie?.join(' to ')],
    ['Label', label === null ? 'none' : label],
    ['Tag', filter.tag],
    ['Only', filter.noted ? 'those with a note' : undefined],
    ['Predicted', filter.prediction],
    ['Class', filter.class],
    ...FACTS.map((fact): [string, string | undefined] => [
      FACT_NAMES[fact].title,
      describeCondition(filter, fact),
    ]),
    [filter.column?.name ?? '', filter.column?.value],
    [capitalise(project.words.group), group === undefined ? undefined : 'only this one'],
    ['Carrying', filter.file && (names.files.get(filter.file) ?? '…')],
    ['Kept from', input && fileName(input)],
    ['Only', sample ? 'the validation sample' : undefined],
    ['Also', filter.withSetAside ? 'those set aside' : undefined],
    ['Skipping', filter.skipContained ? 'contained messages' : undefined],
    ['Only', filter.setAsideBy === undefined ? undefined : 'those that one rule sets aside'],
    ['Only', filter.linked ? 'those with links' : undefined],
    ['Only', filter.spelling === undefined ? undefined : 'one spelling'],
    ['Only', filter.labelConflict ? 'label conflicts' : undefined],
    ['Marked', filter.mark && MARKS[filter.mark].name],
    ['Only', captionOf(filter)],
    ['Only', documents && project.count(documents.length)],
    ['Owner', filter.owner === undefined ? undefined : named(filter.owner)],
    ['With', filter.people?.map(named).join(' and ')],
    [capitalise(held?.role ?? ''), held && named(held.person)],
    [
      EXCHANGES[exchange?.kind ?? 'wrote'][0],
      exchange?.people.map(named).join(` ${EXCHANGES[exchange.kind][1]} `),
    ],
  ];
  const rank = conditions.findIndex(([, text]) => text !== undefined);
  const [name, text = ''] = conditions[rank] ?? ['Only', 'a combination of conditions'];
  // "Not only those with links" would say something else.
  return { name: negated && name === 'Only' ? '' : name, text, negated, rank };
}

export function spell({ name, text, negated }: Chip): string {
  return [negated && 'not', name, text].filter(Boolean).join(' ');
}

export function spellClause(clause: Clause, names: Names): string {
  return clause.map((condition) => spell(toChip(condition, names))).join(' or ');
}
