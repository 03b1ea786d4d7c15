import { z } from 'zod';
import { readDay, readLimit } from '../project/importing/day.ts';
import type { ProjectService } from '../project/service.ts';
import { WHOLE_PROJECT } from '../protocol/analyses.ts';
import type { Facet } from '../protocol/documents.ts';
import { SkeinError } from '../protocol/errors.ts';
import { type Filter, UNASSIGNED } from '../protocol/filter.ts';
import { findValue } from '../query/known-values.ts';
import { asksForPredictions } from '../query/predictions.ts';
import { conditionsOf, nodesOf } from '../requests/filter.ts';
import { analysisFlags, enterAnalysis } from './analyses.ts';
import { predictNewer } from './commands/predict.ts';
import { type Flags, readRequest } from './options.ts';
import { factFlags, readFactConditions } from './patent-facts.ts';
import { keptFilters } from './saved-searches.ts';

const text = (label: string, help: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ label, help });

/** The flags that choose documents, for every command that works on some of them. */
export const selectionFlags = analysisFlags.extend({
  query: text('Search', 'Only documents that match this search.'),
  saved: text('Saved search', 'Only documents that the saved search of this name finds.'),
  since: text('Since', 'Only documents of this date or later.'),
  until: text('Until', 'Only documents before this date.'),
  person: z
    .array(z.string())
    .optional()
    .meta({ label: 'Person', help: 'Only documents with this address or name.' }),
  owner: text('Owner', 'Only patents of this applicant or parent, with its subsidiaries.'),
  custodian: text('Custodian', 'Only documents from this mailbox.'),
  cluster: z
    .array(z.int().nonnegative())
    .optional()
    .meta({ label: 'Cluster', help: 'Only this cluster; 0 is the unassigned.' }),
  topic: z
    .int()
    .positive()
    .optional()
    .meta({ label: 'Topic', help: 'Only this node of the tree of topics, with its descendants.' }),
  label: text('Label', 'Only documents with this label.'),
  tag: z
    .array(z.string())
    .optional()
    .meta({ label: 'Tag', help: 'Only documents with this tag; with several, all of them.' }),
  noted: z.boolean().optional().meta({ label: 'Noted', help: 'Only documents with a note.' }),
  skipContained: z.boolean().optional().meta({
    label: 'Skip contained',
    help: 'Leave out each message that a later one of the chosen documents wholly contains.',
  }),
  id: z
    .array(z.string())
    .optional()
    .meta({ label: 'Id', help: 'Only the document with this id, as search and exports give it.' }),
  prediction: text('Prediction', 'Only documents with this predicted label.'),
  class: text('Class', 'Only patents in this class.'),
  ...factFlags.shape,
  run: z
    .int()
    .positive()
    .optional()
    .meta({ label: 'Run', help: 'Take the clusters from this run and not the current one.' }),
});

const EVERYWHERE: Filter = { analysis: WHOLE_PROJECT, withSetAside: true };

/** A value that the project does not know is refused, since finding nothing would pass for an answer. */
export async function readFilter(
  project: ProjectService,
  flags: Flags & { recent?: number },
  model?: number,
): Promise<Filter> {
  const filter = await readConditions(project, flags, model);
  const kept = await keptFilters(project, readRequest(selectionFlags, flags).saved, flags.recent);
  if (kept.length === 0) return filter;
  const predicts = ({ prediction, query }: Filter): boolean =>
    prediction !== undefined || asksForPredictions(query);
  if (model === undefined && kept.flatMap(nodesOf).some(predicts)) await predictNewer(project);
  const [{ analysis = project.analysis, ...first }] = kept;
  if (analysis !== project.analysis && flags.analysis !== undefined)
    throw new SkeinError('usage', 'That search names the clusters or predictions of another analysis.');
  project.analysis = analysis;
  // At the root, its query ranks the documents and gives their snippets.
  if (kept.length === 1 && conditionsOf(filter).length === 0) return { ...filter, ...first, analysis };
  return { ...filter, analysis, all: [...(filter.all ?? []), ...kept] };
}

async function readConditions(project: ProjectService, flags: Flags, model?: number): Promise<Filter> {
  const given = readRequest(selectionFlags, flags);
  await enterAnalysis(project, { ...flags, model });
  const { query, person, owner, cluster, custodian, label, prediction } = given;
  const [since, until] = [given.since, given.until].map((day) => (day === undefined ? day : readDay(day)));
  if (since !== undefined && until !== undefined && since >= until)
    throw new SkeinError('usage', '--until names the first day to leave out, so it must come after --since.');
  const limits = (['since', 'until'] as const).flatMap((end) => {
    const typed = given[end];
    return typed === undefined ? [] : readLimit(end, typed);
  });
  const all = [
    ...limits.filter(({ timeZone }) => timeZone !== undefined),
    ...(given.tag ? await findTags(project, given.tag) : []).map((tag) => ({ tag })),
    ...(await readFactConditions(project, given)),
  ];
  if (model === undefined && asksForPredictions(query)) await predictNewer(project);
  return {
    analysis: project.analysis,
    query,
    since: limits.find((limit) => limit.since !== undefined && !limit.timeZone)?.since,
    until: limits.find((limit) => limit.until !== undefined && !limit.timeZone)?.until,
    class: given.class && (await findClass(project, given.class)),
    custodian: custodian && findValue(custodian, await valuesOf(project, 'custodian'), 'mailbox of'),
    label: label && findValue(label, await valuesOf(project, 'label'), 'label'),
    all: all.length > 0 ? all : undefined,
    noted: given.noted,
    skipContained: given.skipContained,
    documents: given.id && (await project.call('documents.withIds', { ids: given.id })),
    people: person && (await Promise.all(person.map((name) => findPerson(project, name)))),
    owner: owner === undefined ? undefined : (await project.call('owners.named', { name: owner })).id,
    clusters: cluster,
    topic: given.topic && (await findTopic(project, given.topic, given.run)),
    run: await findRun(project, given.run, cluster),
    prediction: prediction && (await findPrediction(project, prediction, model)),
    model,
    withSetAside: given.withSetAside,
  };
}

async function valuesOf(project: ProjectService, facet: Facet): Promise<string[]> {
  return (await project.call('documents.counts', { filter: EVERYWHERE, facet })).map(({ value }) => value);
}

async function findTags(project: ProjectService, names: string[]): Promise<string[]> {
  const known = (await project.call('tags.list', {})).map(({ tag }) => tag);
  return names.map((name) => findValue(name.normalize(), known, 'tag'));
}

async function findTopic(project: ProjectService, id: number, run?: number): Promise<number> {
  const topics = await project.call('topics.list', { filter: { run } });
  if (!topics.some((topic) => topic.id === id)) throw new SkeinError('input', `The run has no topic ${id}.`);
  return id;
}

async function findClass(project: ProjectService, name: string): Promise<string> {
  const { length } = await project.call('documents.find', { filter: { ...EVERYWHERE, class: name } });
  if (length === 0) throw new SkeinError('input', `The project has no patent in the class “${name}”.`);
  return name;
}

async function findRun(
  project: ProjectService,
  named?: number,
  clusters?: number[],
): Promise<number | undefined> {
  const { name, parent, run: current } = await project.call('analyses.resolve', {});
  const run = named ?? current ?? undefined;
  if (named === undefined && clusters === undefined) return run;
  const view = await project.call('runs.get', { run });
  if (!view)
    throw new SkeinError(
      'input',
      `${parent === null ? 'The project' : `The analysis “${name}”`} has not been clustered yet.`,
    );
  const missing = clusters?.find((id) => id !== UNASSIGNED && !view.clusters.some((one) => one.id === id));
  if (missing !== undefined) throw new SkeinError('input', `Run ${run} has no cluster ${missing}.`);
  return run;
}

async function findPrediction(project: ProjectService, name: string, model?: number): Promise<string> {
  const view = await project.call('models.get', { model });
  if (!view) throw new SkeinError('input', 'The project has no model yet: train one first.');
  const label = findValue(name, view.classes, 'predicted label');
  // Documents that came after the model would otherwise be missed.
  if (model === undefined) await predictNewer(project);
  return label;
}

async function findPerson(project: ProjectService, name: string): Promise<number> {
  const { people, total } = await project.call('people.find', { name, filter: EVERYWHERE });
  const exact = people.filter((person) =>
    [person.name.toLowerCase(), person.address].includes(name.toLowerCase()),
  );
  const candidates = exact.length > 0 ? exact : people;
  if (candidates.length === 1) return candidates[0].id;
  const examples = candidates
    .slice(0, 3)
    .map((person) => person.address || person.name)
    .join(', ');
  throw new SkeinError(
    'input',
    total === 0
      ? `Nobody in the project is called “${name}”.`
      : `“${name}” fits several people, such as ${examples}.`,
  );
}
