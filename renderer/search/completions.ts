import { type Facet, facet } from '../../app/protocol/documents.ts';
import { OFFERED_VALUES } from '../../app/query/attachment-values.ts';
import { quote, type Unfinished } from '../../app/query/complete.ts';
import { factOf } from '../../app/query/fact-fields.ts';
import { type Field, FIELD_NAMES, FIELDS, isFilterField } from '../../app/query/fields.ts';
import { fold } from '../../app/query/words.ts';
import { nameOf } from '../reader/describe.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';

export interface Completion {
  /** What takes the place of the unfinished word. */
  text: string;
  label: string;
  detail: string;
  /** It is run, in place of the whole filter. */
  search?: { list: 'saved' | 'recent'; id: number };
}

const MOST_VALUES = 6;
const MOST_SEARCHES = 3;
const PATENT_FIELDS: Field[] = ['title', 'claims', 'applicant', 'owner', 'inventor', 'class'];

/** Every field works on every corpus, but only those that suit it are offered. */
function suitsCorpus(field: Field): boolean {
  const kind = project.overview?.kind;
  if (field === 'topic') return project.hasTopics;
  if (factOf(field) ?? field === 'published') return kind === 'patent';
  if (field === 'column') return kind !== 'mail';
  if (isFilterField(field)) return !['custodian', 'mail'].includes(field) || kind === 'mail';
  if (kind === 'mail') return !PATENT_FIELDS.includes(field);
  return kind === 'patent' ? PATENT_FIELDS.includes(field) : field === 'title' || field === 'from';
}

function completeField(typed: string): Completion[] {
  return FIELD_NAMES.filter(
    (field) => suitsCorpus(field) && (typed ? field.startsWith(typed.toLowerCase()) : !isFilterField(field)),
  ).map((field) => ({ text: `${field}:`, label: `${field}:`, detail: FIELDS[field].help }));
}

async function completePerson(typed: string, field: Field): Promise<Completion[]> {
  const { roles } = FIELDS[field];
  if (!roles) return [];
  const sender = project.overview?.kind === 'mail' ? 'from' : 'author';
  const role = field === 'from' ? sender : roles.length === 1 ? roles[0] : undefined;
  const { people } = await call('people.find', { name: typed, role, limit: MOST_VALUES });
  return people.map((person) => ({
    // An address tells namesakes apart, and stands for all of the person's other addresses.
    text: `${quote(person.address.includes('@') ? person.address : person.name)} `,
    label: nameOf(person),
    detail: [person.address === nameOf(person) ? '' : person.address, role && project.count(person.documents)]
      .filter(Boolean)
      .join(' · '),
  }));
}

async function completeValue(typed: string, facet: Facet): Promise<Completion[]> {
  const counts = await call('documents.counts', { filter: {}, facet });
  const isCluster = facet === 'cluster';
  return counts
    .map(({ value, count }) => ({
      text: `${isCluster ? value : `"${value}"`} `,
      label: isCluster ? `${value}. ${project.clusterName(Number(value))}` : value,
      detail: project.count(count),
    }))
    .filter(({ label }) => fold(label).includes(fold(typed)))
    .slice(0, MOST_VALUES);
}

function completeTopic(typed: string): Completion[] {
  return [...project.topics.values()]
    .filter(({ parent, count }) => parent !== null && count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ id, name, count }) => ({ text: `${id} `, label: `${id}. ${name}`, detail: project.count(count) }))
    .filter(({ label }) => fold(label).includes(fold(typed)))
    .slice(0, MOST_VALUES);
}

export async function completionsOf({ typed, field, start }: Unfinished): Promise<Completion[]> {
  if (field === 'topic') return completeTopic(typed);
  const offered = field && OFFERED_VALUES[field];
  if (offered)
    return offered
      .filter((value) => value.startsWith(typed.toLowerCase()))
      .map((value) => ({ text: `${value} `, label: value, detail: '' }));
  const asFacet = factOf(field) ?? facet.safeParse(field).data;
  if (asFacet && isFilterField(field)) return completeValue(typed, asFacet);
  if (field) return completePerson(typed, field);
  return typed === '' && start > 0 ? [] : completeField(typed);
}

/** The searches last saved and last run, and then the fields. */
export async function completionsOfBlank(unfinished: Unfinished): Promise<Completion[]> {
  const { saved, recent } = await call('searches.list', {});
  const latest = saved.toSorted((a, b) => b.at.localeCompare(a.at)).slice(0, MOST_SEARCHES);
  const others = recent.filter(({ description }) => !latest.some((one) => one.description === description));
  return [
    ...latest.map(({ id, name, description }): Completion => ({
      text: '',
      label: name,
      detail: description,
      search: { list: 'saved', id },
    })),
    ...others.slice(0, MOST_SEARCHES).map(({ id, description }): Completion => ({
      text: '',
      label: 'Recent',
      detail: description,
      search: { list: 'recent', id },
    })),
    ...(await completionsOf(unfinished)),
  ];
}
