import { parse } from 'node:path';
import { readSubject } from '../../corpus/cleaning/subjects.ts';
import type { Cleared } from '../../export/gate.ts';
import { KEYWORDS_SHOWN } from '../../export/report/clusters.ts';
import { toHtml } from '../../export/report/page.ts';
import type {
  CrossTable,
  Report,
  ReportCluster,
  ReportDocument,
  ReportTopic,
} from '../../export/report/report.ts';
import { keep } from '../../numeric/sorted-sets.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  REPORT_SECTIONS,
  type ReportPreview,
  type ReportRequest,
  type ReportSection,
} from '../../protocol/exporting.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import { LANDSCAPE_CHARTS } from '../../protocol/landscape.ts';
import { readAnalysis } from '../../store/analyses/analyses.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import { citationsAmong } from '../../store/documents/citations.ts';
import { readHeading, readParticipants, readRows } from '../../store/documents/documents.ts';
import { IN_MEMORY } from '../../store/file.ts';
import { countAttachments } from '../../store/attachments/outcomes.ts';
import { summariseLedger } from '../../store/importing/ledger.ts';
import { loadModel } from '../../store/prediction/models.ts';
import { readRun } from '../../store/clusters/runs.ts';
import type { JobContext } from '../context.ts';
import { findBridges } from '../people/bridges.ts';
import { overviewOf } from '../documents/overview.ts';
import { countMemberships, leadingBridges, leadingPeople, peopleOf } from '../people/handlers.ts';
import { validationOf } from '../review/handlers.ts';
import { countByFacet, countByMonth } from '../search/counts.ts';
import { findCounted, findDocuments } from '../search/selection.ts';
import { type ExportedCluster, exportedClusters } from './clusters.ts';
import { openExport } from './gate.ts';
import { exportedLandscape } from './landscape.ts';
import { pictureOfMap } from './map.ts';
import { describeMethods } from './methods.ts';
import { clusterSizes, type Exporting, namedUnit } from './scope.ts';
import { topicFactsReader } from './topic-facts.ts';
import { exportedTopics } from './topics.ts';
import { trailOf } from './trail.ts';
import { describeSetAside } from './set-aside.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { toLocal } from '../../wording/time-zone.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import { listNew } from '../../store/placing/placements.ts';

const SHOWN = { people: 6, typical: 4, bridges: 15, applicants: 10, landscape: 15 };
/** Copies and replies share a title, so more are looked at than shown. */
const TYPICAL_CANDIDATES = 40;

export async function previewReport(context: JobContext, request: ReportRequest): Promise<ReportPreview> {
  const exporting = await openExport(context.project, request);
  return { html: await renderReport(context, exporting, request), hidden: exporting.gate.hidden };
}

export async function renderReport(
  context: JobContext,
  exporting: Exporting,
  request: ReportRequest,
): Promise<string> {
  const { project, filter, gate } = exporting;
  const allClusters = readRun(project, requireRun(project, filter)).clusters.length;
  const sections = request.section ?? (Object.keys(REPORT_SECTIONS) as ReportSection[]);
  const sizes = clusterSizes(project, filter);
  if (sizes.size === 0) throw new SkeinError('input', 'None of the chosen documents is in this run.');
  const chosen = exportedClusters(exporting, KEYWORDS_SHOWN);
  const map = sections.includes('map') ? await pictureOfMap(context, exporting, chosen) : undefined;

  const clusters: ReportCluster[] = [];
  for (const cluster of chosen) {
    await context.task.step({ stage: 'Writing the report', done: clusters.length, total: chosen.length });
    clusters.push(describeCluster(exporting, cluster, sections.includes('clusters')));
  }
  const nodes = sections.includes('topics') ? exportedTopics(exporting, chosen, 1 + request.topicDepth) : [];
  const topics: ReportTopic[] = [];
  if (nodes.some(({ level }) => level > 1)) {
    const withFacts = topicFactsReader(exporting);
    for (const node of nodes) {
      await context.task.step({ stage: 'Describing the topics', done: topics.length, total: nodes.length });
      topics.push(withFacts(node));
    }
  }
  const overview = overviewOf(project);
  const whole = gate.covers('project');
  const documents = findDocuments(project, filter);
  const inRun = { ...filter, clusters: [...sizes.keys()] };
  const clustered = findDocuments(project, inRun);
  const familyOf = readFamilyOfPatents(project);
  // A family that lies in two clusters counts once here.
  const counted = findCounted(project, inRun);
  return toHtml({
    title: request.title === undefined ? defaultTitle(exporting) : gate.heading(request.title),
    madeAt: toLocal(Date.now(), readTimeZone(project)),
    timeZone: gate.own(readTimeZone(project)),
    sections,
    kind: overview.kind,
    mixed: overview.mixed,
    unit: namedUnit(exporting),
    whole,
    trail: trailOf(exporting),
    counts: {
      documents: counted.length,
      publications: clustered.length,
      inferred: keep(counted, (document) => Boolean(familyOf.get(document)?.inferred)).length,
      people: gate.coversEveryDocument ? overview.people : peopleOf(project, filter).length,
      links: gate.coversEveryDocument ? overview.links : [...citationsAmong(project, documents)].length,
      unassigned: sizes.get(UNASSIGNED) ?? 0,
      newer: documents.length - clustered.length,
      allClusters,
    },
    new: countNewIn(exporting),
    ledger: summariseLedger(project),
    attachments: countAttachments(project, gate.coversEveryDocument ? undefined : documents),
    setAside: describeSetAside(exporting),
    timeline: countByMonth(project, filter),
    clusters,
    topics,
    map: map?.svg,
    landscape:
      overview.kind === 'patent' && sections.some((name) => name in LANDSCAPE_CHARTS)
        ? exportedLandscape(exporting, { ...request, limit: SHOWN.landscape })
        : undefined,
    applicants: crossApplicants(exporting, sections.includes('applicants') ? clusters : []),
    ...(sections.includes('people') ? describePeople(exporting) : { memberships: [], bridges: [] }),
    predictions: sections.includes('predictions') ? describePredictions(exporting) : undefined,
    methods: sections.includes('methods') ? describeMethods(exporting, request) : undefined,
  });
}

function countNewIn({ project, filter }: Exporting): Report['new'] {
  const isNew = new Set(listNew(project, requireRun(project, filter)));
  const count = (documents: Filter): number =>
    isNew.size && findDocuments(project, documents).filter((id) => isNew.has(id)).length;
  const unplaced = count({ ...filter, all: [...(filter.all ?? []), { clusters: [UNASSIGNED] }] });
  return { placed: count(filter) - unplaced, unplaced };
}

function defaultTitle({ project, gate }: Exporting): Cleared {
  if (project.analysis !== WHOLE_PROJECT) return gate.heading(readAnalysis(project, project.analysis).name);
  const path = project.path === IN_MEMORY ? summariseLedger(project).inputs[0].input : project.path;
  // A project or a mailbox is often named after its owner.
  return gate.verbatim(parse(path).name.replace(/\.(mbox|tar)$/, '')) ?? gate.own('Cluster report');
}

function describeCluster(exporting: Exporting, cluster: ExportedCluster, hasCard: boolean): ReportCluster {
  const { project, gate } = exporting;
  const filter = { ...exporting.filter, clusters: [cluster.id] };
  const leaders = hasCard ? leadingPeople(project, filter, SHOWN.people) : [];
  return {
    ...cluster,
    timeline: countByMonth(project, filter),
    people: leaders.map((person) => ({ ...gate.person(person), documents: person.count })),
    typical: hasCard ? typicalDocuments(exporting, filter) : [],
  };
}

function typicalDocuments({ project, gate }: Exporting, filter: Filter): ReportDocument[] {
  const candidates = findCounted(project, filter, 'typical').subarray(0, TYPICAL_CANDIDATES);
  const byTitle = Map.groupBy(candidates, (id) => readSubject(readHeading(project, id).title).topic || id);
  const shown = Array.from(byTitle.values(), ([id]) => id).slice(0, SHOWN.typical);
  return readRows(project, shown, filter).map(({ id, key, localDate: date, byline, title, snippet }) => {
    const author = readParticipants(project, id).find(({ name }) => name === byline);
    // The last word may be cut short, and half a name could pass for an ordinary word.
    const opening =
      snippet.length < 200 ? snippet : `${snippet.slice(0, Math.max(snippet.lastIndexOf(' '), 150))}…`;
    return {
      key: gate.id(id, key),
      date,
      byline: author && gate.person({ ...author, id: author.person }).name,
      title: gate.quote(id, title),
      snippet: gate.quote(id, opening),
    };
  });
}

function crossApplicants({ project, filter, gate }: Exporting, clusters: ReportCluster[]): CrossTable {
  const leaders = clusters.length > 0 ? leadingPeople(project, filter, SHOWN.applicants, ['applicant']) : [];
  const counts = leaders.map(({ id }) => countByFacet(project, { ...filter, owner: id }, 'cluster'));
  return {
    columns: leaders.map((leader) => gate.person(leader).name),
    counts: clusters.map(({ id }) =>
      counts.map((column) => column.find(({ value }) => value === String(id))?.count ?? 0),
    ),
  };
}

function describePeople({ project, filter, gate }: Exporting): Pick<Report, 'memberships' | 'bridges'> {
  const people = peopleOf(project, filter).filter(({ memberships }) => memberships.length > 0);
  const bridges = leadingBridges(people, findBridges(project, filter), SHOWN.bridges).map((person) => ({
    ...gate.person(person),
    documents: person.documents,
    clusters: person.bridged.map(({ value }) => value),
  }));
  return { memberships: countMemberships(people), bridges };
}

function describePredictions({ project, filter, gate }: Exporting): Report['predictions'] {
  if (resolveAnalysis(project, filter).model === undefined) return undefined;
  const model = loadModel(project, filter.model);
  const counts = countByFacet(project, filter, 'prediction');
  const validation = validationOf(project);
  const inScope = ({ label }: { label: string }): boolean =>
    gate.covers('project') || counts.some(({ value }) => value === label);
  return {
    model: {
      ...model,
      description: gate.own(model.description),
      candidates: model.candidates.map((candidate) => ({ ...candidate, title: gate.own(candidate.title) })),
    },
    counts: counts.map(({ value, count }) => ({ value: gate.label(value), count })),
    validation: validation && {
      ...validation,
      labels: validation.labels
        .filter(inScope)
        .map((scores) => ({ ...scores, label: gate.label(scores.label) })),
    },
  };
}
