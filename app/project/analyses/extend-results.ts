// A run and a model know only the documents of their day, so a filter that names one would find nothing newer.

import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Filter } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf, phrasesOf } from '../../query/tree.ts';
import { hasRun } from '../../store/clusters/runs.ts';
import { latestReuseOf } from '../../store/prediction/models.ts';
import type { Project } from '../../store/project.ts';
import { toFilter, type ValuesOf } from '../search/query-filter.ts';
import { countByFacet } from '../search/counts.ts';
import { isSameName } from './names.ts';
import { listWaiting, type Placed } from '../../store/placing/placements.ts';
import { readTopics } from '../../store/topics/topics.ts';
import { createPlacer } from '../placing/place.ts';

/** Where the project's later documents would be placed, of those that the run has not placed already. */
function placeNewer(project: Project, run: number | undefined): Placed[] {
  if (run === undefined || !hasRun(project, run)) return [];
  const whole = project.within(WHOLE_PROJECT);
  return whole.cached(`newer than run ${run}`, ['corpus', 'words', 'runs'], null, () => {
    const documents = listWaiting(whole, run, WHOLE_PROJECT);
    return documents.length > 0 ? createPlacer(whole, run)(documents) : [];
  });
}

/** A label, tag or run that the query names may have gone since, and then simply matches nothing. */
function expandQuery(project: Project, text: string, results: Pick<Filter, 'run' | 'model'>): Filter {
  const query = parseQuery(text);
  if (!query) return {};
  const named = matchesOf(query).flatMap(({ pattern }) => phrasesOf(pattern).map((phrase) => phrase.text));
  const valuesOf: ValuesOf = (facet) => {
    const everywhere = { ...results, analysis: WHOLE_PROJECT, withSetAside: true };
    const known = countByFacet(project, everywhere, facet).map(({ value }) => value);
    return [...known, ...named.filter((name) => !known.some((value) => isSameName(value, name)))];
  };
  return toFilter(project, query, valuesOf, { isStored: true });
}

/** The filter, with its clusters, topics and predictions reaching the documents that came after them. */
export function extendResults(project: Project, filter: Filter, outerRun?: number): Filter {
  const { query, clusters, topic, isNew, run = outerRun, model, all = [], any, not, ...leaves } = filter;
  const below = (part: Filter): Filter => extendResults(project, part, run);
  const parts = [...all, ...(query === undefined ? [] : [expandQuery(project, query, { run, model })])].map(
    below,
  );
  const extend = (leaf: Filter, passes: (placed: Placed) => boolean): void => {
    const documents = placeNewer(project, run)
      .filter(passes)
      .map(({ document }) => document);
    parts.push({ any: [leaf, { documents }] });
  };
  if (clusters) extend({ clusters }, ({ cluster }) => clusters.includes(cluster));
  if (isNew) extend({ isNew }, () => true);
  if (topic !== undefined) {
    const last =
      (run === undefined ? [] : readTopics(project, run)).find(({ id }) => id === topic)?.last ?? topic;
    extend(
      { topic },
      (placed) =>
        placed.cluster === topic || (placed.topic !== null && placed.topic >= topic && placed.topic <= last),
    );
  }
  return {
    ...leaves,
    run,
    model: model === undefined ? undefined : latestReuseOf(project, model),
    all: parts,
    any: any?.map(below),
    not: not && below(not),
  };
}
