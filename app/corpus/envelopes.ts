import type { DocumentKind, MailDetails, Role } from '../protocol/records.ts';
import { readSubject, type Subject } from './cleaning/subjects.ts';
import { ColumnBuilder, type Lists, ListsBuilder, spliceColumn, spliceLists } from './columns.ts';
import { keyOf, NO_KEY } from './keys.ts';
import { isRecipient, type Participation, ROLES } from './people/participation.ts';

export const KINDS: readonly DocumentKind[] = ['mail', 'patent', 'text', 'series'];

/** Bits of `Envelopes.flags`. The first two go by the subject's outermost prefix. */
export const FLAGS = { reply: 1, forward: 2, specific: 4, automatic: 8, refers: 16 };
export const PREFIXED = FLAGS.reply | FLAGS.forward;

/** Many conversations are called "Lunch" or "Question", so a short subject ties only close messages. */
const SPECIFIC_WORDS = 3;
/** The subjects of a form letter agree in this many letters. */
const FORM_LETTERS = 8;

export interface Envelope {
  id: number;
  kind: DocumentKind;
  title: string;
  date: number | null;
  mail: Partial<MailDetails>;
  parties: { party: number; role: Role }[];
}

/** All that people and threads are worked out from, apart from text. Strings are held as keys, and only for mail. */
export interface Envelopes {
  documents: Int32Array;
  /** Positions in `KINDS`. */
  kinds: Uint8Array;
  /** NaN where unknown. */
  dates: Float64Array;
  flags: Uint8Array;
  topics: Float64Array;
  /** The topic without its spaces, which gateways add to long subjects. An empty one has a key too. */
  unspacedTopics: Float64Array;
  /** The topic's first letters. */
  topicOpenings: Int32Array;
  messageIds: Float64Array;
  providerThreads: Float64Array;
  /** The list that it was posted to. */
  lists: Float64Array;
  references: Lists<Float64Array>;
  tags: Lists<Float64Array>;
  participation: Participation;
}

const COLUMNS = {
  documents: Int32Array,
  kinds: Uint8Array,
  dates: Float64Array,
  flags: Uint8Array,
  topics: Float64Array,
  unspacedTopics: Float64Array,
  topicOpenings: Int32Array,
  messageIds: Float64Array,
  providerThreads: Float64Array,
  lists: Float64Array,
};
type ColumnName = keyof typeof COLUMNS;
const NAMES = Object.keys(COLUMNS) as ColumnName[];

const keyOrNone = (text: string | undefined): number => (text ? keyOf(text) : NO_KEY);

export function collectEnvelopes(envelopes: Iterable<Envelope>): Envelopes {
  const columns = NAMES.map((name) => new ColumnBuilder<Envelopes[ColumnName]>(COLUMNS[name]));
  const [references, tags] = [new ListsBuilder(Float64Array), new ListsBuilder(Float64Array)];
  const [parties, roles] = [new ListsBuilder(Int32Array), new ColumnBuilder(Uint8Array)];
  for (const envelope of envelopes) {
    const subject = envelope.kind === 'mail' ? readSubject(envelope.title) : undefined;
    const values: Partial<Record<ColumnName, number>> = subject ? describeMessage(envelope, subject) : {};
    values.documents = envelope.id;
    values.kinds = KINDS.indexOf(envelope.kind);
    values.dates = envelope.date ?? NaN;
    NAMES.forEach((name, at) => columns[at].push(values[name] ?? NO_KEY));
    for (const id of (subject && envelope.mail.references) ?? []) references.push(keyOf(id));
    for (const tag of subject?.tags ?? []) tags.push(keyOf(tag));
    for (const { party, role } of withoutRepeats(envelope.parties)) {
      parties.push(party);
      roles.push(ROLES.indexOf(role));
    }
    for (const lists of [references, tags, parties]) lists.endRow();
  }
  const { offsets, values } = parties.buildLists();
  return {
    ...(Object.fromEntries(NAMES.map((name, at) => [name, columns[at].build()])) as Pick<
      Envelopes,
      ColumnName
    >),
    references: references.buildLists(),
    tags: tags.buildLists(),
    participation: { offsets, parties: values, roles: roles.build() },
  };
}

/** Someone in both To and Cc received it once. */
function withoutRepeats(parties: Envelope['parties']): Envelope['parties'] {
  const recipients = new Set<number>();
  return parties.filter(
    ({ party, role }) => !isRecipient(role) || (!recipients.has(party) && recipients.add(party)),
  );
}

function describeMessage(
  { mail, parties }: Envelope,
  { topic, relation, tags }: Subject,
): Partial<Record<ColumnName, number>> {
  const isSpecific = topic.split(' ', SPECIFIC_WORDS).length === SPECIFIC_WORDS;
  // A list's archive has neither recipients nor a List-Id, but it has the list's tag.
  const list = mail.listId ?? (parties.some(({ role }) => isRecipient(role)) ? '' : tags.at(0));
  return {
    flags:
      (relation === 'new' ? 0 : FLAGS[relation]) |
      (isSpecific ? FLAGS.specific : 0) |
      (mail.automatic ? FLAGS.automatic : 0) |
      (mail.references?.length ? FLAGS.refers : 0),
    topics: keyOrNone(topic),
    unspacedTopics: keyOf(topic.replaceAll(' ', '')),
    topicOpenings: keyOf(topic.replace(/\P{L}/gu, '').slice(0, FORM_LETTERS)) | 0,
    messageIds: keyOrNone(mail.messageId),
    providerThreads: keyOrNone(mail.providerThread),
    lists: keyOrNone(list),
  };
}

/** `earlier`, with the envelopes of `fresh` at `rows`, which ascend. */
export function spliceEnvelopes(earlier: Envelopes, fresh: Envelopes, rows: Int32Array): Envelopes {
  const columns = NAMES.map((name) => [name, spliceColumn(earlier[name], fresh[name], rows)]);
  const [before, after] = [earlier.participation, fresh.participation];
  const splice = <Name extends 'parties' | 'roles'>(name: Name): Lists<Participation[Name]> =>
    spliceLists(
      { offsets: before.offsets, values: before[name] },
      { offsets: after.offsets, values: after[name] },
      rows,
    );
  const { offsets, values: parties } = splice('parties');
  return {
    ...(Object.fromEntries(columns) as Pick<Envelopes, ColumnName>),
    references: spliceLists(earlier.references, fresh.references, rows),
    tags: spliceLists(earlier.tags, fresh.tags, rows),
    participation: { offsets, parties, roles: splice('roles').values },
  };
}

/** The tags, such as a list's `[users]`, that stand before at least `common` different subjects. */
export function findCommonTags(
  { tags: { offsets, values }, topics }: Envelopes,
  common: number,
  titleOf: (row: number) => string,
): string[] {
  const uses = new Map<number, { row: number; place: number; seen: Set<number> }>();
  for (let row = 0; row < topics.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const use = uses.get(values[at]);
      if (!use) uses.set(values[at], { row, place: at - offsets[row], seen: new Set([topics[row]]) });
      else if (use.seen.size < common) use.seen.add(topics[row]);
    }
  }
  return [...uses.values()]
    .filter(({ seen }) => seen.size >= common)
    .map(({ row, place }) => readSubject(titleOf(row)).tags[place]);
}
