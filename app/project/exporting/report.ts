import { parse } from 'node:path';
import type { Naming } from '../../export/pseudonyms.ts';
import { toHtml } from '../../export/report/page.ts';
import type {
  CrossTable,
  Methods,
  Report,
  ReportCluster,
  ReportDocument,
} from '../../export/report/report.ts';
import type { ClusterView } from '../../protocol/clustering.ts';
import { REPORT_SECTIONS, type ReportRequest, type ReportSection } from '../../protocol/exporting.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { LedgerSummary } from '../../protocol/ledger.ts';
import { readParticipants, readRows } from '../../store/documents.ts';
import { readHistory } from '../../store/edits.ts';
import { IN_MEMORY } from '../../store/file.ts';
import { summariseLedger } from '../../store/ledger.ts';
import { loadModel } from '../../store/models.ts';
import { latestModelId } from '../../store/overview.ts';
import type { Project } from '../../store/project.ts';
import { countCleaning } from '../../store/provenance.ts';
import { countRemoved } from '../../store/removal.ts';
import { readRun } from '../../store/runs.ts';
import type { JobContext } from '../context.ts';
import { findBridges } from '../queries/bridges.ts';
import { overviewOf } from '../queries/overview.ts';
import { countMemberships, leadingBridges, leadingPeople, peopleOf } from '../queries/people.ts';
import { validationOf } from '../queries/review.ts';
import { viewRun } from '../queries/runs.ts';
import { countByFacet, countByMonth, findDocuments } from '../search/selection.ts';
import { pictureOfMap } from './map.ts';
import { chosenClusters, namingFor } from './naming.ts';
import { digestOfInput, lineageOf, recordOf } from './record.ts';
import { pinRun } from './scope.ts';

const SHOWN = { people: 6, typical: 4, bridges: 15, applicants: 10 };
/** Copies and replies share a title, so more are looked at than shown. */
const TYPICAL_CANDIDATES = 40;
const NAME_GIVEN = /(?<=^Name cluster \d+) “.*/s;

interface Drafting {
  project: Project;
  request: ReportRequest;
  naming: Naming;
  run: number;
}

export async function renderReport(context: JobContext, given: ReportRequest): Promise<string> {
  const { project, task } = context;
  const { run: chosenRun, model, clusters: only } = pinRun(project, given.filter);
  const run = viewRun(project, chosenRun);
  const filter = { run: run.id, model, clusters: only };
  const request = { ...given, filter };
  const sections = request.section ?? (Object.keys(REPORT_SECTIONS) as ReportSection[]);
  const naming = namingFor(project, request);
  const drafting = { project, request, naming, run: run.id };
  const map = sections.includes('map') ? await pictureOfMap(context, request, naming) : undefined;

  const clusters: ReportCluster[] = [];
  for (const cluster of chosenClusters(project, request, naming)) {
    await task.step({ stage: 'Writing the report', done: clusters.length, total: run.clusters.length });
    clusters.push(describeCluster(drafting, cluster));
  }
  const ledger = summariseLedger(project);
  const assigned = run.clusters.reduce((sum, { size }) => sum + size, 0);
  return toHtml({
    title: request.title ?? defaultTitle(drafting, ledger),
    madeAt: Date.now(),
    sections,
    overview: overviewOf(project),
    ledger: request.pseudonyms
      ? { ...ledger, inputs: ledger.inputs.map((tally, at) => ({ ...tally, input: `Input ${at + 1}` })) }
      : ledger,
    timeline: countByMonth(project, filter),
    clustered: {
      documents: assigned + run.unassigned,
      clusters: run.clusters.length,
      unassigned: run.unassigned,
      newer: run.newer,
    },
    clusters,
    map: map?.svg,
    applicants: crossApplicants(drafting, clusters),
    ...describePeople(drafting),
    predictions: describePredictions(project, filter),
    methods: describeMethods(drafting, ledger),
  });
}

function defaultTitle({ project, request }: Drafting, { inputs }: LedgerSummary): string {
  // A project or a mailbox is often named after its owner.
  if (request.pseudonyms) return 'Cluster report';
  return parse(project.path === IN_MEMORY ? inputs[0].input : project.path).name.replace(/\.(mbox|tar)$/, '');
}

function describeCluster(drafting: Drafting, cluster: ClusterView): ReportCluster {
  const { project, naming, run } = drafting;
  const filter = { run, clusters: [cluster.id] };
  return {
    ...cluster,
    timeline: countByMonth(project, filter),
    people: leadingPeople(project, filter, SHOWN.people).map((person) => ({
      ...naming.person(person),
      documents: person.count,
    })),
    typical: typicalDocuments(drafting, filter),
  };
}

function typicalDocuments({ project, request, naming }: Drafting, filter: Filter): ReportDocument[] {
  const rows = readRows(
    project,
    findDocuments(project, filter, 'typical').subarray(0, TYPICAL_CANDIDATES),
    filter,
  );
  const byTitle = Map.groupBy(
    rows,
    ({ title, id }) => title.replace(/^(?:(?:re|fwd?|aw):\s*)+/i, '').toLowerCase() || id,
  );
  return [...byTitle.values()].slice(0, SHOWN.typical).map(([{ id, key, date, byline, title, snippet }]) => {
    const author = readParticipants(project, id).find(({ name }) => name === byline);
    // The last word may be cut short, and half a name would not be recognised.
    const opening =
      snippet.length < 200 ? snippet : `${snippet.slice(0, Math.max(snippet.lastIndexOf(' '), 150))}…`;
    return {
      key,
      date,
      byline: author ? naming.person({ ...author, id: author.person }).name : '',
      quoted: request.omitText ? undefined : { title: naming.text(title), snippet: naming.text(opening) },
    };
  });
}

function crossApplicants({ project, request, naming, run }: Drafting, clusters: ReportCluster[]): CrossTable {
  const leaders = leadingPeople(project, request.filter, SHOWN.applicants, ['applicant']);
  const counts = leaders.map(({ id }) =>
    countByFacet(project, { run, people: [id], role: 'applicant' }, 'cluster'),
  );
  return {
    columns: leaders.map((leader) => naming.person(leader).name),
    counts: clusters.map(({ id }) =>
      counts.map((column) => column.find(({ value }) => value === String(id))?.count ?? 0),
    ),
  };
}

function describePeople({ project, request, naming }: Drafting): Pick<Report, 'memberships' | 'bridges'> {
  const people = peopleOf(project, request.filter).filter(({ memberships }) => memberships.length > 0);
  const bridges = leadingBridges(people, findBridges(project, request.filter), SHOWN.bridges).map(
    (person) => ({
      ...naming.person(person),
      documents: person.documents,
      clusters: person.bridged.map(({ value }) => value),
    }),
  );
  return { memberships: countMemberships(people), bridges };
}

function describePredictions(project: Project, filter: Filter): Report['predictions'] {
  if (latestModelId(project) === null) return undefined;
  return {
    model: loadModel(project, filter.model),
    counts: countByFacet(project, filter, 'prediction'),
    validation: validationOf(project),
  };
}

function describeMethods(
  { project, request: { omitText, pseudonyms, filter }, naming, run }: Drafting,
  { inputs }: LedgerSummary,
): Methods {
  // The record of edits must not give away the name of a cluster that was left out.
  const isPartial = readRun(project, run).clusters.some(({ id }) => filter.clusters?.includes(id) === false);
  return {
    runs: lineageOf(project, run).map((step) => ({
      ...step,
      description: naming.text(step.description),
      stopWords: step.stopWords.map((word) => naming.text(word)),
    })),
    digests: inputs.map(({ input }) => digestOfInput(project, input)),
    cleaning: countCleaning(project),
    edits: readHistory(project).done.map(({ at, description }) => ({
      at,
      description: naming.text(isPartial ? description.replace(NAME_GIVEN, '') : description),
    })),
    removed: countRemoved(project),
    omitText,
    pseudonyms,
    record: pseudonyms ? undefined : JSON.stringify(recordOf(project, run)),
  };
}
