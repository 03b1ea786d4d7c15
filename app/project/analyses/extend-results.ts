// A run and a model know only the documents of their day, so a filter that names one would find nothing newer.

import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { inverseDocumentFrequencies, tfidf } from '../../analysis/tfidf.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { rowArgmax } from '../../numeric/dense.ts';
import { selectRows } from '../../numeric/sparse.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Filter } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf, phrasesOf } from '../../query/tree.ts';
import { hasRun, loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import { latestReuseOf } from '../../store/prediction/models.ts';
import type { Project } from '../../store/project.ts';
import { findBulkMail } from '../bulk/find.ts';
import { restoreTopics } from '../clusters/restore.ts';
import { loadCorpus } from '../preparation/load.ts';
import { toFilter, type ValuesOf } from '../search/query-filter.ts';
import { countByFacet } from '../search/counts.ts';
import { isSameName } from './names.ts';

interface Placed {
  documents: Int32Array;
  clusters: Int32Array;
}

/** The cluster that each later document's text fits best, with words weighed as the run weighed them. */
function placeNewer(project: Project, run: number): Placed {
  const whole = project.within(WHOLE_PROJECT);
  return whole.cached(`newer than run ${run}`, ['corpus', 'words'], null, () => {
    const known = loadRunArrays(whole, run, ['documents']).documents;
    const corpus = loadCorpus(whole.seeingSetAside());
    const countsOf = (documents: Int32Array): typeof corpus.counts =>
      selectRows(
        corpus.counts,
        documents.map(rowFinder(corpus.documents)).filter((row) => row >= 0),
      );
    const documents = corpus.documents.filter((document) => document > known[known.length - 1]);
    const text = tfidf(countsOf(documents), inverseDocumentFrequencies(countsOf(known)));
    const columns = rowArgmax(foldIn(restoreTopics(whole, run, corpus.terms), text));
    const bulk = readRun(whole, run).clusters.find((cluster) => cluster.bulk);
    const reasons = bulk && documents.length > 0 ? findBulkMail(whole) : undefined;
    const clusters = columns.map((column, at) =>
      bulk && reasons?.has(documents[at]) ? bulk.id : column + 1,
    );
    return { documents, clusters };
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

/** The filter, with its clusters and predictions reaching the documents that came after them. */
export function extendResults(project: Project, filter: Filter, outerRun?: number): Filter {
  const { query, clusters, run = outerRun, model, all = [], any, not, ...leaves } = filter;
  const below = (part: Filter): Filter => extendResults(project, part, run);
  const parts = [...all, ...(query === undefined ? [] : [expandQuery(project, query, { run, model })])].map(
    below,
  );
  if (clusters) {
    const placed = run !== undefined && hasRun(project, run) ? placeNewer(project, run) : undefined;
    const documents = placed?.documents.filter((_, at) => clusters.includes(placed.clusters[at])) ?? [];
    parts.push({ any: [{ clusters }, { documents }] });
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
