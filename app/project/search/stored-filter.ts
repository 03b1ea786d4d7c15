// A filter as analyses and rules keep it. Row numbers change with a merge or an import, so its leaves name what lasts.

import { basename } from 'node:path';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Exchange, Filter, StoredFilter, StoredNode, StoredPerson } from '../../protocol/filter.ts';
import { MAIL_ROUTES } from '../../protocol/mail-routes.ts';
import { MARKS } from '../../protocol/marks.ts';
import { FACTS } from '../../protocol/patent-facts.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf } from '../../query/tree.ts';
import { readAnalysis } from '../../store/analyses/analyses.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { describeCondition, FACT_NAMES } from '../../wording/patent-facts.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { documentWithKey, keyOfDocument } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { partyWithSpelling, spellingOfParty, threadOf } from '../../store/search/lasting-names.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';

/** No row has this id, so what is no longer in the project matches nothing. */
const GONE = 0;

/** Pins the run, the model and the time zone, since the current ones change. */
export function storeFilter(project: Project, filter: Filter): StoredFilter {
  const person = (party: number): StoredPerson =>
    spellingOfParty(project, party) ?? { address: '', name: '' };
  const key = (document: number): string => keyOfDocument(project, document) ?? '';
  const store = ({
    analysis,
    people,
    roles,
    owner,
    exchanges,
    spelling,
    group,
    documents,
    all,
    any,
    not,
    unit,
    ...rest
  }: Filter): StoredNode =>
    withoutUndefined({
      ...rest,
      timeZone: hasDates(rest) ? (rest.timeZone ?? readTimeZone(project)) : undefined,
      analysis:
        analysis === undefined || analysis === WHOLE_PROJECT
          ? undefined
          : { id: analysis, name: readAnalysis(project, analysis).name },
      people: people?.map(person),
      roles: roles?.map((held) => ({ ...held, person: person(held.person) })),
      exchanges: exchanges?.map(({ kind, people: [first, second] }) => ({
        kind,
        people: [person(first), person(second)],
      })),
      owner: owner === undefined ? undefined : person(owner),
      spelling: spelling === undefined ? undefined : person(spelling),
      group: group === undefined ? undefined : key(group),
      documents: documents && Array.from(documents, key),
      all: all?.map(store),
      any: any?.map(store),
      not: not && store(not),
    });
  const { run, model } = resolveAnalysis(project, filter);
  return { version: 1, root: store({ ...filter, run, model }) };
}

export function restoreFilter(project: Project, { root }: StoredFilter): Filter {
  const party = (person: StoredPerson): number => partyWithSpelling(project, person) ?? GONE;
  const document = (key: string): number => documentWithKey(project, key) ?? GONE;
  const restore = ({
    analysis,
    people,
    roles,
    owner,
    exchanges,
    spelling,
    group,
    documents,
    all,
    any,
    not,
    ...rest
  }: StoredNode): Filter =>
    withoutUndefined({
      ...rest,
      timeZone: rest.timeZone === readTimeZone(project) ? undefined : rest.timeZone,
      analysis: analysis?.id,
      people: people?.map(party),
      roles: roles?.map((held) => ({ ...held, person: party(held.person) })),
      exchanges: exchanges?.map(({ kind, people: [first, second] }): Exchange => ({
        kind,
        people: [party(first), party(second)],
      })),
      owner: owner && party(owner),
      spelling: spelling && party(spelling),
      group: group === undefined ? undefined : (threadOf(project, document(group)) ?? GONE),
      documents: documents?.map(document),
      all: all?.map(restore),
      any: any?.map(restore),
      not: not && restore(not),
    });
  return restore(root);
}

function hasDates({ since, until, query = '' }: Pick<Filter, 'since' | 'until' | 'query'>): boolean {
  return (since ?? until) !== undefined || /(?:since|until|published)\s*[:：]/i.test(query);
}

function withoutUndefined<Node extends object>(node: Node): Node {
  return Object.fromEntries(Object.entries(node).filter(([, value]) => value !== undefined)) as Node;
}

const EXCHANGES: Record<Exchange['kind'], (first: string, second: string) => string> = {
  wrote: (first, second) => `from ${first} to ${second}`,
  corresponded: (first, second) => `between ${first} and ${second}`,
  received: (first, second) => `received by ${first} and ${second}`,
};

/** Such as `search “gas” and not (label “Junk” or cluster 3 of run 2)`. It quotes the analyst and names people. */
export function describeFilter({ root, erased, renamedTags = [] }: StoredFilter): string {
  if (erased) return 'a filter that was erased with the removed documents';
  const renamed = renamedTags.map(({ was, is }) => `, where the tag “${was}” is now “${is}”`);
  return (conditionsIn(root, root.run).join(' and ') || 'all documents') + renamed.join('');
}

function namesCluster(text: string): boolean {
  const query = parseQuery(text);
  return query !== undefined && matchesOf(query).some(({ field }) => field === 'cluster');
}

function conditionsIn(node: StoredNode, outerRun: number | undefined): string[] {
  const { run = outerRun, people = [], roles = [], exchanges = [], all = [], any, not } = node;
  const zone = node.timeZone === undefined ? '' : ` (${node.timeZone})`;
  const nameOf = ({ address, name }: StoredPerson): string => address || name;
  const leaf = <Value>(value: Value | undefined, say: (value: Value) => string): string[] =>
    value === undefined || value === false ? [] : [say(value)];
  const group = (parts: string[], joint: string): string =>
    parts.length > 1 ? `(${parts.join(joint)})` : (parts.at(0) ?? 'anything');
  const below = (part: StoredNode): string => group(conditionsIn(part, run), ' and ');
  return [
    ...leaf(node.analysis, ({ name }) => `in the analysis “${name}”`),
    ...leaf(
      node.query,
      (query) =>
        `search “${query}”${hasDates({ query }) ? zone : ''}${run !== undefined && namesCluster(query) ? ` with the clusters of run ${run}` : ''}`,
    ),
    ...leaf(node.since, (day) => `from ${formatDay(day)} on${zone}`),
    ...leaf(node.until, (day) => `before ${formatDay(day)}${zone}`),
    ...people.map((person, at) => `${(at === 0 && node.role) || 'with'} ${nameOf(person)}`),
    ...roles.map(({ person, role }) => `${role} ${nameOf(person)}`),
    ...exchanges.map(({ kind, people: [first, second] }) => EXCHANGES[kind](nameOf(first), nameOf(second))),
    ...leaf(node.owner, (owner) => `owner ${nameOf(owner)}`),
    ...leaf(node.domainTie, ([from, to]) => `from the domain ${from} to ${to}`),
    ...leaf(node.mail, (route) => `mail ${MAIL_ROUTES[route]}`),
    ...leaf(node.spelling, (person) => `spelled ${nameOf(person)}`),
    ...leaf(node.custodian, (name) => `mailbox “${name}”`),
    ...leaf(node.clusters, (ids) => `cluster ${ids.join(', ')}${run === undefined ? '' : ` of run ${run}`}`),
    ...leaf(node.topic, (id) => `topic ${id} of run ${run}`),
    ...leaf(node.isNew, () => (run === undefined ? 'new' : `new since run ${run}`)),
    ...leaf(node.label, (label) => (label === null ? 'no label' : `label “${label}”`)),
    ...leaf(node.tag, (tag) => `tag “${tag}”`),
    ...leaf(node.noted, () => 'with a note'),
    ...leaf(node.prediction, (label) => `predicted “${label}”`),
    ...leaf(node.class, (symbol) => `class ${symbol.replace(/\/$/, '')}`),
    ...FACTS.flatMap((fact) =>
      leaf(describeCondition(node, fact), (text) => `${FACT_NAMES[fact].noun} ${text}`),
    ),
    ...leaf(node.column, ({ name, value }) => `“${value}” in the column “${name}”`),
    ...leaf(node.group, (key) => `the thread or family of ${key}`),
    ...leaf(node.input, (path) => `kept from “${basename(path)}”`),
    ...leaf(node.file, (sha256) => `carrying the file with SHA-256 ${sha256}`),
    ...leaf(node.sample, () => 'in the validation sample'),
    ...leaf(node.linked, () => 'with links'),
    ...leaf(node.skipContained, () => 'not contained in a later one of these'),
    ...leaf(node.labelConflict, () => 'with a label conflict'),
    ...leaf(node.mark, (mark) => `marked “${MARKS[mark].name}”`),
    ...leaf(node.setAsideBy, (rule) => `set aside by rule ${rule}`),
    ...leaf(node.documents, ({ length }) => formatCount(length, 'chosen document')),
    ...all.flatMap((part) => conditionsIn(part, run)),
    ...leaf(any, (parts) => (parts.length > 0 ? group(parts.map(below), ' or ') : 'nothing')),
    ...leaf(not, (part) => `not ${below(part)}`),
  ];
}
