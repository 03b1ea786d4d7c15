import type { Cleared, Gate } from '../../export/gate.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Task } from '../../protocol/progress.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import { documentReader, type StoredDocument } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { countByFacet } from '../search/counts.ts';
import { findCounted, findDocuments } from '../search/selection.ts';
import type { Unit } from '../../protocol/families.ts';
import { hasFamilies } from '../../store/families/families.ts';

/** What every part of an export is made from. */
export interface Exporting {
  project: Project;
  /** The documents of the scope, with the run and the model. */
  filter: Filter;
  gate: Gate;
  /** Those that would be in the scope, were they not set aside. */
  setAside: Int32Array;
}

/** What the report and the map say that they count. Undefined where the project has no family to fold. */
export function namedUnit({ project, filter }: Exporting): Unit | undefined {
  return hasFamilies(project) ? filter.unit : undefined;
}

/** Settles whose clusters are exported. */
export function pinRun(project: Project, filter: Filter): Filter {
  if (filter.run === undefined && filter.clusters === undefined)
    return { ...filter, run: resolveAnalysis(project, filter).run };
  const { run, clusters } = readRun(project, requireRun(project, filter));
  const missing = filter.clusters?.find((id) => id > clusters.length);
  if (missing !== undefined) throw new SkeinError('input', `Run ${run.id} has no cluster ${missing}.`);
  return { ...filter, run: run.id };
}

/** How many of the filter's documents each cluster holds. Empty where the project has no run. */
export function clusterSizes(project: Project, filter: Filter): Map<number, number> {
  const counts = filter.run === undefined ? [] : countByFacet(project, filter, 'cluster');
  return new Map(counts.map(({ value, count }) => [Number(value), count]));
}

export function* eachDocument(
  project: Project,
  filter: Filter,
  documents = findDocuments(project, filter),
): Iterable<StoredDocument> {
  const read = documentReader(project, filter);
  for (const id of documents) yield read(id);
}

/** In the unit of families, only their representatives. */
export function clearedDocuments({ project, filter, gate }: Exporting): Iterable<Cleared<StoredDocument>> {
  return gate.records(eachDocument(project, filter, findCounted(project, filter)), ({ id }) => [
    { document: id },
  ]);
}

/** Reports progress, and lets a cancellation in, as the items go by. */
export async function* watched<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  task: Task,
  stage: string,
): AsyncIterable<Item> {
  let done = 0;
  for await (const item of items) {
    await task.step({ stage, done: done++ });
    yield item;
  }
}

/** Mail has a time, in UTC. Patents and papers mostly have only a day. */
export function dateOf({ kind, date }: StoredDocument): string | null {
  if (date === null) return null;
  const written = new Date(date).toISOString();
  return kind === 'mail' ? written : written.replace('T00:00:00.000Z', '');
}
