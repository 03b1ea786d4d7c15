import type { Cleared } from '../../../export/gate.ts';
import { type Cell, list, type Table } from '../../../export/tables/table.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { UNASSIGNED } from '../../../protocol/filter.ts';
import type { Forecast } from '../../../protocol/forecasts.ts';
import { MARKS } from '../../../protocol/marks.ts';
import type { PatentRow } from '../../../protocol/patent-facts.ts';
import type { Origin, Party, Role } from '../../../protocol/records.ts';
import { resolveAnalysis } from '../../../store/analyses/resolve.ts';
import { citationsAmong } from '../../../store/documents/citations.ts';
import {
  listFieldNames,
  keyOfDocument,
  readKeys,
  readOrigins,
  readParties,
  type StoredDocument,
} from '../../../store/documents/documents.ts';
import { hasDescriptions, hasPatents, readDescription } from '../../../store/patents/details.ts';
import { readPatentRow } from '../../../store/patents/fact-sql.ts';
import { loadModel } from '../../../store/prediction/models.ts';
import { readNote } from '../../../store/tags/notes.ts';
import { readTags } from '../../../store/tags/tags.ts';
import { readFinestTopics } from '../../../store/topics/topics.ts';
import { formatStep } from '../../../wording/forecasts.ts';
import { formatDay } from '../../../wording/format.ts';
import { clusterShares } from '../../clusters/shares.ts';
import { containedAmong } from '../../overlap/contained.ts';
import { readOwners } from '../../owners/owners.ts';
import { readForecasts } from '../../prediction/forecasts.ts';
import { findDocuments } from '../../search/selection.ts';
import { clusterNames } from '../clusters.ts';
import { corpusOf } from '../matrices.ts';
import { clearedDocuments, dateOf, type Exporting } from '../scope.ts';
import { tagRankings } from './tag-rankings.ts';
import { hasFamilies, readFamilyOfPatents } from '../../../store/families/families.ts';

type Listed = Cleared<StoredDocument> & { parties: Party[]; origins: Origin[]; patent: PatentRow | null };

const PATENT_COLUMNS: Record<string, (document: Listed) => Cell> = {
  priority_date: ({ patent }) => formatDay(patent?.priority ?? null) || null,
  jurisdiction: ({ patent }) => patent?.jurisdiction ?? null,
  status: ({ patent }) => patent?.status ?? null,
  cited_by: ({ patent }) => patent?.citedBy ?? null,
};

function having(...roles: Role[]): (document: Listed) => string {
  return ({ parties }) =>
    list(parties.filter(({ role }) => roles.includes(role)).map(({ address, name }) => address || name));
}

/** `family` stays the source's own, so that importing the table never makes an inferred family a given one. */
function familyColumns({ project, filter }: Exporting): Record<string, (document: Listed) => Cell> {
  const familyOf = readFamilyOfPatents(project);
  const exported = Map.groupBy(
    findDocuments(project, filter, 'oldest').filter((document) => familyOf.has(document)),
    (document) => familyOf.get(document)?.id,
  );
  return {
    family_members: ({ id }) =>
      list(
        (exported.get(familyOf.get(id)?.id) ?? [id]).flatMap(
          (member) => keyOfDocument(project, member) ?? [],
        ),
      ),
    family_inferred: ({ id }) => familyOf.get(id)?.inferred ?? null,
  };
}

export function documents(exporting: Exporting): Cleared<Table> {
  const { project, filter, gate } = exporting;
  const names = clusterNames(exporting);
  const sharesOf = filter.run === undefined ? undefined : clusterShares(project, filter.run);
  const topicOf = filter.run === undefined ? undefined : readFinestTopics(project, filter.run);
  // Among the exported ones, so that whoever skips by this column leaves nothing unread.
  const containers = containedAmong(project, findDocuments(project, filter));
  const owners = readOwners(project);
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
    contained_in: ({ id }) => {
      const container = containers.get(id);
      return container === undefined ? null : (keyOfDocument(project, container) ?? null);
    },
    is_new: ({ cluster, isNew }) => (cluster === null ? null : isNew),
    ...PATENT_COLUMNS,
    ...(owners.size > 0 && { owners: ({ id }) => list(owners.get(id)?.map(({ name }) => name) ?? []) }),
    ...(hasDescriptions(project) && { description: ({ id }) => readDescription(project, id) }),
  };
  if (hasFamilies(project)) Object.assign(columns, familyColumns(exporting));
  // Where there are no patents, a table's own `status` keeps its name.
  const isTaken = (name: string): boolean =>
    name in columns && (!(name in PATENT_COLUMNS) || hasPatents(project));
  for (const field of listFieldNames(
    project,
    gate.coversEveryDocument ? undefined : findDocuments(project, filter),
  )) {
    let name = field;
    while (isTaken(name)) name = `input_${name}`;
    columns[name] = ({ fields }) => (Object.hasOwn(fields, field) ? fields[field] : null);
  }
  function* listed(): Iterable<Listed> {
    for (const document of clearedDocuments(exporting)) {
      yield {
        ...document,
        parties: readParties(project, document.id),
        origins: readOrigins(project, document.id),
        patent: document.kind === 'patent' ? readPatentRow(project, document.id) : null,
      };
    }
  }
  return gate.table('documents', listed(), columns);
}

export function predictions(exporting: Exporting): Cleared<Table> {
  const { model } = resolveAnalysis(exporting.project, exporting.filter);
  if (model === undefined)
    throw new SkeinError('input', 'The project has no predictions yet; train a model first.');
  if (loadModel(exporting.project, model).target === 'tag') return tagRankings(exporting, model);
  return exporting.gate.table('predictions', clearedDocuments(exporting), {
    id: ({ key }) => key,
    predicted: ({ prediction }) => prediction,
    confidence: ({ confidence }) => confidence,
    label: ({ label }) => label,
    title: ({ title }) => title,
    ...forecastColumns(exporting, model),
  });
}

function forecastColumns(
  { project }: Exporting,
  model: number,
): Record<string, (document: StoredDocument) => Cell> {
  const { target } = loadModel(project, model);
  const forecasts = target === 'next-value' ? readForecasts(project, model) : undefined;
  if (!forecasts) return {};
  const column =
    (cellOf: (forecast: Forecast) => Cell) =>
    ({ id }: StoredDocument): Cell => {
      const forecast = forecasts.get(id);
      return forecast ? cellOf(forecast) : null;
    };
  return {
    step: column((forecast) => (forecast.dated ? formatStep(forecast) : forecast.step)),
    low: column(({ low }) => low),
    high: column(({ high }) => high),
    last_value: column(({ last }) => last),
    typical_error: column(({ typicalError }) => typicalError),
  };
}

export function links({ project, filter, gate }: Exporting): Cleared<Table> {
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

/** The rows of the exported text matrix. */
export function terms(exporting: Exporting): Cleared<Table> {
  const { words } = corpusOf(exporting);
  // The scope's own corpus has no other words.
  const rows = exporting.gate.records(words.entries(), () => []);
  return exporting.gate.table('terms', rows, { row: ([row]) => row, word: ([, word]) => word });
}
