// From the store to the patents that a landscape counts.

import { foldFamilies, type Patent } from '../../analysis/landscape/patents.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Landscape, LandscapeOptions } from '../../protocol/landscape.ts';
import type { Unit } from '../../protocol/families.ts';
import { bringsInSetAside } from '../../requests/filter.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readPublications, type StoredPublication } from '../../store/landscape/publications.ts';
import type { Project } from '../../store/project.ts';
import { nodeByDocument } from '../../store/topics/topics.ts';
import { readOwners } from '../owners/owners.ts';
import { findDocuments, unitOf } from '../search/selection.ts';
import { parentByNode } from '../topics/counts.ts';

type TopicsOf = (publication: StoredPublication) => string[];

/** Unlike a list, a landscape counts families unless it is told otherwise. */
export function landscapeUnit(project: Project, { unit = 'family' }: Filter): Unit {
  return unitOf(project, { unit });
}

function publicationsOf(project: Project, filter: Filter): StoredPublication[] {
  const stored = readPublications(project);
  return [...findDocuments(project, filter)].flatMap((document) => stored.get(document) ?? []);
}

function toPatents(project: Project, stored: StoredPublication[], unit: Unit, topicsOf: TopicsOf): Patent[] {
  const owners = readOwners(project);
  return foldFamilies(
    stored.map((publication) => ({
      ...publication,
      family: unit === 'family' ? publication.family : publication.document,
      owners: owners.get(publication.document)?.map(({ id }) => `${id}`) ?? [],
      jurisdictions: publication.jurisdiction === null ? [] : [publication.jurisdiction],
      topics: topicsOf(publication),
    })),
  );
}

/** The broadest level of the tree that divides the publications: within one cluster, its topics. */
function topicsInRun(project: Project, run: number, publications: StoredPublication[]): TopicsOf {
  const [nodeOf, parents] = [nodeByDocument(project, run), parentByNode(project, run)];
  const pathTo = (node = 0): number[] => (node === 0 ? [] : [...pathTo(parents[node]), node]);
  const paths = [...new Set(publications.map(({ document }) => nodeOf.at(document)))].map(pathTo);
  const nodesAt = (level: number): number => new Set(paths.flatMap((path) => path.at(level) ?? [])).size;
  let level = 0;
  while (nodesAt(level) === 1 && nodesAt(level + 1) > 0) level++;
  return ({ document }) =>
    pathTo(nodeOf.at(document))
      .slice(level, level + 1)
      .map(String);
}

/** A family is made of those of its publications that pass the filter. */
export function choosePatents(
  project: Project,
  filter: Filter,
  options: LandscapeOptions,
): { patents: Patent[]; topicsFrom: Landscape['topicsFrom'] } {
  const { topicsFrom = resolveAnalysis(project, filter).run === undefined ? 'classes' : 'clusters' } =
    options;
  const publications = publicationsOf(project, filter);
  const topicsOf: TopicsOf =
    topicsFrom === 'classes'
      ? ({ subclasses }) => subclasses
      : topicsInRun(project, requireRun(project, filter), publications);
  return { patents: toPatents(project, publications, landscapeUnit(project, filter), topicsOf), topicsFrom };
}

/** Those of the whole project, without topics, in the filter's unit. */
export function allPatents(project: Project, filter: Filter): Patent[] {
  const [unit, withSetAside] = [landscapeUnit(project, filter), bringsInSetAside(filter)];
  return project.cached('all patents', ['corpus', 'analyses', 'people'], [unit, withSetAside], () =>
    toPatents(project, publicationsOf(project, { analysis: WHOLE_PROJECT, withSetAside }), unit, () => []),
  );
}
