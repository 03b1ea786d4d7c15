import type { Cleared, Owner } from '../../export/gate.ts';
import type { Cell, Table } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { describeLabelConflict } from '../../wording/importing.ts';
import { MARKS } from '../../protocol/marks.ts';
import type { Origin, Party, Role } from '../../protocol/records.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { citationsAmong } from '../../store/documents/citations.ts';
import {
  listFieldNames,
  readKeys,
  readOrigins,
  readParties,
  type StoredDocument,
} from '../../store/documents/documents.ts';
import {
  countDocumentsWithLabelConflicts,
  eachLabelConflict,
} from '../../store/importing/imported-labels.ts';
import { eachRecord, eachSkippedFile, eachSource } from '../../store/importing/ledger.ts';
import { countLinks } from '../../store/documents/overview.ts';
import { readPeople } from '../../store/people/people.ts';
import { readNote } from '../../store/tags/notes.ts';
import { readTags } from '../../store/tags/tags.ts';
import { readFinestTopics } from '../../store/topics/topics.ts';
import { clusterShares } from '../clusters/shares.ts';
import { findBridges } from '../people/bridges.ts';
import { whoWroteToWhom } from '../people/correspondents.ts';
import { overviewOf } from '../documents/overview.ts';
import { leadingPeople, peopleOf } from '../people/handlers.ts';
import { findDocuments } from '../search/selection.ts';
import { clusterNames, exportedClusters } from './clusters.ts';
import { exportedTopics } from './topics.ts';
import { corpusOf } from './matrices.ts';
import { clearedDocuments, dateOf, type Exporting } from './scope.ts';

const LEADERS_LISTED = 5;

const list = (values: (string | number)[]): string => values.join('; ');

type Listed = Cleared<StoredDocument> & { parties: Party[]; origins: Origin[] };

function having(...roles: Role[]): (document: Listed) => string {
  return ({ parties }) =>
    list(parties.filter(({ role }) => roles.includes(role)).map(({ address, name }) => address || name));
}

function documents(exporting: Exporting): Cleared<Table> {
  const { project, filter, gate } = exporting;
  const names = clusterNames(exporting);
  const sharesOf = filter.run === undefined ? undefined : clusterShares(project, filter.run);
  const topicOf = filter.run === undefined ? undefined : readFinestTopics(project, filter.run);
  const columns: Record<string, (document: Listed) => Cell> = {
    id: ({ key }) => key,
    source: ({ origins }) => origins.at(0)?.source ?? null,
    date: dateOf,
    from: having('from', 'author', 'applicant'),
    title: ({ title }) => title,
    text: ({ text }) => text,
    label: ({ label }) => label,
    cluster: ({ cluster }) => (cluster === UNASSIGNED ? null : cluster),
    cluster_name: ({ cluster }) => names.get(cluster) ?? null,
    cluster_shares: ({ id }) =>
      list(sharesOf?.(id).map(({ cluster, share }) => `${cluster} (${Math.round(100 * share)}%)`) ?? []),
    from_name: ({ byline }) => byline,
    to: having('to'),
    cc: having('cc'),
    bcc: having('bcc'),
    attachments: ({ mail }) => list(mail?.attachments ?? []),
    message_id: ({ mail }) => mail?.messageId ?? null,
    thread: ({ groupId }) => groupId,
    position: ({ origins }) => origins.at(0)?.position ?? null,
    custodians: ({ origins }) => list([...new Set(origins.flatMap(({ custodian }) => custodian || []))]),
    copies: ({ origins }) => origins.length,
    applicants: having('applicant'),
    inventors: having('inventor'),
    classes: ({ classes = [] }) => list(classes),
    family: ({ family }) => family ?? null,
    claims: ({ claims }) => claims,
    marks: ({ mail }) => list(mail?.marks?.map((mark) => MARKS[mark].name) ?? []),
    tags: ({ id }) => list(readTags(project, id)),
    note: ({ id }) => gate.documentNote(id, readNote(project, id)),
    topic: ({ id }) => topicOf?.get(id) ?? null,
  };
  for (const field of listFieldNames(
    project,
    gate.coversEveryDocument ? undefined : findDocuments(project, filter),
  )) {
    let name = field;
    while (name in columns) name = `input_${name}`;
    columns[name] = ({ fields }) => (Object.hasOwn(fields, field) ? fields[field] : null);
  }
  function* listed(): Iterable<Listed> {
    for (const document of clearedDocuments(exporting)) {
      yield {
        ...document,
        parties: readParties(project, document.id),
        origins: readOrigins(project, document.id),
      };
    }
  }
  return gate.table('documents', listed(), columns);
}

function clusters(exporting: Exporting): Cleared<Table> {
  const { project, filter, gate } = exporting;
  const leaders = (id: number): string[] =>
    leadingPeople(project, { ...filter, clusters: [id] }, LEADERS_LISTED).map(
      (person) => gate.person(person).name,
    );
  return gate.table(
    'clusters',
    gate.records(exportedClusters(exporting), ({ id }) => [{ cluster: id }]),
    {
      id: ({ id }) => id,
      name: ({ name }) => name,
      size: ({ size }) => size,
      keywords: ({ keywords }) => list(keywords.map(({ word }) => word)),
      stability: ({ stability }) => stability,
      people: ({ id }) => list(leaders(id)),
      note: ({ note }) => note,
    },
  );
}

function topics(exporting: Exporting): Cleared<Table> {
  const { gate } = exporting;
  const nodes = exportedTopics(exporting);
  return gate.table(
    'topics',
    gate.records(nodes, ({ cluster }) => [{ cluster }]),
    {
      id: ({ id }) => id,
      parent: ({ parent }) => parent,
      name: ({ name }) => name,
      keywords: ({ keywords }) => list(keywords),
      size: ({ size }) => size,
      ...(nodes.some(({ note }) => note) && { note: ({ note }) => note }),
    },
  );
}

function people({ project, filter, gate }: Exporting): Cleared<Table> {
  const bridges = findBridges(project, filter);
  return gate.table(
    'people',
    gate.records(peopleOf(project, filter), ({ id }) => [{ person: id }]),
    {
      address: ({ address }) => address,
      name: ({ name }) => name,
      messages: (person) => person.documents,
      memberships: ({ memberships }) => memberships.length,
      clusters: ({ memberships }) => list(memberships.map(({ value }) => value)),
      kind: ({ kind }) => kind,
      bridges: ({ id }) => list(bridges.get(id)?.clusters.map(({ value }) => value) ?? []),
    },
  );
}

function correspondents({ project, filter, gate }: Exporting): Cleared<Table> {
  const known = readPeople(project);
  const pairs = gate.records(whoWroteToWhom(project, filter), ({ from, to }) => [
    { person: from },
    { person: to },
  ]);
  return gate.table('correspondents', pairs, {
    from: ({ from }) => known.get(from)?.address ?? null,
    from_name: ({ from }) => known.get(from)?.name ?? null,
    to: ({ to }) => known.get(to)?.address ?? null,
    to_name: ({ to }) => known.get(to)?.name ?? null,
    messages: ({ messages }) => messages,
  });
}

function predictions(exporting: Exporting): Cleared<Table> {
  if (resolveAnalysis(exporting.project, exporting.filter).model === undefined)
    throw new SkeinError('input', 'The project has no predictions yet; train a model first.');
  return exporting.gate.table('predictions', clearedDocuments(exporting), {
    id: ({ key }) => key,
    predicted: ({ prediction }) => prediction,
    confidence: ({ confidence }) => confidence,
    label: ({ label }) => label,
    title: ({ title }) => title,
  });
}

function links({ project, filter, gate }: Exporting): Cleared<Table> {
  const keys = new Map(readKeys(project).map(({ id, key }) => [id, key]));
  const citations = gate.records(
    citationsAmong(project, findDocuments(project, filter)),
    ({ source, target }) => [{ document: source }, { document: target }],
  );
  return gate.table('links', citations, {
    source: ({ source }) => keys.get(source) ?? null,
    target: ({ target }) => keys.get(target) ?? null,
    weight: ({ weight }) => weight,
  });
}

/** A query that streams holds the connection from when it is made, so each is made when its rows are needed. */
function* later<Item>(...queries: (() => Iterable<Item>)[]): Iterable<Item> {
  for (const query of queries) yield* query();
}

const itsDocument = ({ document }: { document: number | null }): Owner[] => [{ document }];

function ledger({ project, gate }: Exporting): Cleared<Table> {
  return gate.table(
    'ledger',
    gate.records(
      later(() => eachRecord(project)),
      // The whole ledger accounts for every record, those set aside too.
      gate.covers('project') ? () => [] : itsDocument,
    ),
    {
      source: ({ source }) => source,
      position: ({ position }) => position,
      outcome: ({ outcome }) => outcome,
      reason: ({ reason }) => reason,
      id: ({ key }) => key,
      custodian: ({ custodian }) => custodian,
      folder: ({ folder }) => folder,
      records: ({ records }) => records,
    },
  );
}

function sources({ project, gate }: Exporting): Cleared<Table> {
  type Row = Partial<Record<string, Cell>>;
  const columns = [
    'path',
    'format',
    'bytes',
    'sha256',
    'found',
    'kept',
    'duplicates',
    'excluded',
    'failed',
    'reason',
  ];
  // A file belongs to a scope by any one document that it gave.
  const owners = new Map<Cell | undefined, Owner>();
  if (!gate.covers('project')) {
    for (const { source, document } of eachRecord(project))
      if (gate.covers({ document })) owners.set(source, { document });
  }
  const rows = later<object>(
    () => eachSource(project),
    () => eachSkippedFile(project),
  ) as Iterable<Row>;
  return gate.table(
    'sources',
    gate.records(rows, ({ path }) => [owners.get(path) ?? 'project']),
    Object.fromEntries(columns.map((name) => [name, (row: Row) => row[name] ?? null])),
  );
}

function labelConflicts({ project, gate }: Exporting): Cleared<Table> {
  return gate.table(
    'label-conflicts',
    gate.records(
      later(() => eachLabelConflict(project)),
      itsDocument,
    ),
    {
      id: ({ key }) => key,
      source: ({ source }) => source,
      position: ({ position }) => position,
      label: ({ label }) => label,
      other: ({ other }) => other,
      outcome: ({ outcome }) => outcome,
      current: ({ current }) => current,
      reason: describeLabelConflict,
    },
  );
}

/** The rows of the exported text matrix. */
function terms(exporting: Exporting): Cleared<Table> {
  const { words } = corpusOf(exporting);
  // The scope's own corpus has no other words.
  const rows = exporting.gate.records(words.entries(), () => []);
  return exporting.gate.table('terms', rows, { row: ([row]) => row, word: ([, word]) => word });
}

export const TABLES = {
  documents,
  clusters,
  topics,
  people,
  correspondents,
  predictions,
  links,
  ledger,
  sources,
  'label-conflicts': labelConflicts,
  terms,
} satisfies Record<string, (exporting: Exporting) => Cleared<Table>>;

/** Every table that the project has something for. */
export function allTables(exporting: Exporting): Cleared<Table>[] {
  const { project, filter, gate } = exporting;
  // These tell how the project was put together, which a part of it is seldom meant to.
  const isWhole = gate.covers('project');
  return [
    filter.run !== undefined && clusters,
    documents,
    readPeople(project).size > 0 && people,
    resolveAnalysis(project, filter).model !== undefined && predictions,
    countLinks(project).links > 0 && links,
    isWhole && ledger,
    isWhole && sources,
    overviewOf(project).kind === 'mail' && correspondents,
    isWhole && countDocumentsWithLabelConflicts(project) > 0 && labelConflicts,
  ].flatMap((table) => (table ? table(exporting) : []));
}
