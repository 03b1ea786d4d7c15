import { type Cell, type Table, tableOf } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { conditionsOf, type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import { describeLabelConflict } from '../../protocol/ledger.ts';
import type { Origin, Party, Role } from '../../protocol/records.ts';
import { citationsAmong } from '../../store/citations.ts';
import {
  listFieldNames,
  readKeys,
  readOrigins,
  readParties,
  type StoredDocument,
} from '../../store/documents.ts';
import { countDocumentsWithLabelConflicts, eachLabelConflict } from '../../store/imported-labels.ts';
import { eachRecord, eachSkippedFile, eachSource } from '../../store/ledger.ts';
import { countLinks, latestModelId } from '../../store/overview.ts';
import { readPeople } from '../../store/people.ts';
import type { Project } from '../../store/project.ts';
import { clusterShares } from '../clustering/shares.ts';
import { loadCorpus } from '../preparation/load.ts';
import { findBridges } from '../queries/bridges.ts';
import { whoWroteToWhom } from '../queries/correspondents.ts';
import { overviewOf } from '../queries/overview.ts';
import { leadingPeople, peopleOf } from '../queries/people.ts';
import { viewRun } from '../queries/runs.ts';
import { findDocuments } from '../search/selection.ts';
import { clusterNames, dateOf, eachDocument } from './scope.ts';

const LEADERS_LISTED = 5;

const list = (values: (string | number)[]): string => values.join('; ');

type Listed = StoredDocument & { parties: Party[]; origins: Origin[] };

function having(...roles: Role[]): (document: Listed) => string {
  return ({ parties }) =>
    list(parties.filter(({ role }) => roles.includes(role)).map(({ address, name }) => address || name));
}

function documents(project: Project, filter: Filter): Table {
  const names = clusterNames(project, filter);
  const sharesOf = filter.run === undefined ? undefined : clusterShares(project, filter.run);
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
  };
  for (const field of listFieldNames(project)) {
    let name = field;
    while (name in columns) name = `input_${name}`;
    columns[name] = ({ fields }) => (Object.hasOwn(fields, field) ? fields[field] : null);
  }
  function* listed(): Iterable<Listed> {
    for (const document of eachDocument(project, filter)) {
      yield {
        ...document,
        parties: readParties(project, document.id),
        origins: readOrigins(project, document.id),
      };
    }
  }
  return tableOf('documents', listed(), columns);
}

function clusters(project: Project, filter: Filter): Table {
  const run = viewRun(project, filter.run);
  const leaders = (id: number): string[] =>
    leadingPeople(project, { run: run.id, clusters: [id] }, LEADERS_LISTED).map(({ name }) => name);
  return tableOf(
    'clusters',
    run.clusters.filter(({ id }) => filter.clusters?.includes(id) ?? true),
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

function people(project: Project, filter: Filter): Table {
  const bridges = findBridges(project, filter);
  return tableOf('people', peopleOf(project, filter), {
    address: ({ address }) => address,
    name: ({ name }) => name,
    messages: (person) => person.documents,
    memberships: ({ memberships }) => memberships.length,
    clusters: ({ memberships }) => list(memberships.map(({ value }) => value)),
    kind: ({ kind }) => kind,
    bridges: ({ id }) => list(bridges.get(id)?.clusters.map(({ value }) => value) ?? []),
  });
}

function correspondents(project: Project, filter: Filter): Table {
  const known = readPeople(project);
  return tableOf('correspondents', whoWroteToWhom(project, filter), {
    from: ({ from }) => known.get(from)?.address ?? null,
    from_name: ({ from }) => known.get(from)?.name ?? null,
    to: ({ to }) => known.get(to)?.address ?? null,
    to_name: ({ to }) => known.get(to)?.name ?? null,
    messages: ({ messages }) => messages,
  });
}

function predictions(project: Project, filter: Filter): Table {
  if (latestModelId(project) === null)
    throw new SkeinError('input', 'The project has no predictions yet; train a model first.');
  return tableOf('predictions', eachDocument(project, filter), {
    id: ({ key }) => key,
    predicted: ({ prediction }) => prediction,
    confidence: ({ confidence }) => confidence,
    label: ({ label }) => label,
    title: ({ title }) => title,
  });
}

function links(project: Project, filter: Filter): Table {
  const keys = new Map(readKeys(project).map(({ id, key }) => [id, key]));
  return tableOf('links', citationsAmong(project, findDocuments(project, filter)), {
    source: ({ source }) => keys.get(source) ?? null,
    target: ({ target }) => keys.get(target) ?? null,
    weight: ({ weight }) => weight,
  });
}

/** A query that streams holds the connection from when it is made, so each is made when its rows are needed. */
function* later<Item>(...queries: (() => Iterable<Item>)[]): Iterable<Item> {
  for (const query of queries) yield* query();
}

function ledger(project: Project): Table {
  return tableOf(
    'ledger',
    later(() => eachRecord(project)),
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

function sources(project: Project): Table {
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
  const rows = later<object>(
    () => eachSource(project),
    () => eachSkippedFile(project),
  ) as Iterable<Row>;
  return tableOf(
    'sources',
    rows,
    Object.fromEntries(columns.map((name) => [name, (row: Row) => row[name] ?? null])),
  );
}

function labelConflicts(project: Project): Table {
  return tableOf(
    'label-conflicts',
    later(() => eachLabelConflict(project)),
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
function terms(project: Project): Table {
  const corpus = loadCorpus(project);
  return tableOf('terms', corpus.words.keys(), { row: (row) => row, word: (row) => corpus.words[row] });
}

export const TABLES = {
  documents,
  clusters,
  people,
  correspondents,
  predictions,
  links,
  ledger,
  sources,
  'label-conflicts': labelConflicts,
  terms,
};

/** Every table that the project has something for. */
export function allTables(project: Project, filter: Filter): Table[] {
  // The ledger would name the files of documents that the filter keeps back.
  const isWhole = conditionsOf(filter).length === 0;
  return [
    filter.run !== undefined && clusters,
    documents,
    readPeople(project).size > 0 && people,
    latestModelId(project) !== null && predictions,
    countLinks(project).links > 0 && links,
    isWhole && ledger,
    isWhole && sources,
    overviewOf(project).kind === 'mail' && correspondents,
    isWhole && countDocumentsWithLabelConflicts(project) > 0 && labelConflicts,
  ].flatMap((table) => (table ? table(project, filter) : []));
}
