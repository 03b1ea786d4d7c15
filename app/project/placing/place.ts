import { type Links, type Newcomers, placeDocuments, THREAD_WEIGHT } from '../../analysis/placing/place.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { rowOf, total } from '../../numeric/dense.ts';
import { fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import { loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import {
  countCitedNodes,
  countThreadNodes,
  readPartiesOf,
  readThreadsOf,
} from '../../store/placing/neighbours.ts';
import type { Placement } from '../../store/placing/placements.ts';
import type { Project } from '../../store/project.ts';
import { settingsOf } from '../clusters/input.ts';
import { readCounts } from '../preparation/counts.ts';
import { readingOf } from '../preparation/sentences.ts';
import { placeBulkMail } from './bulk.ts';
import { findColumns, loadProfiles, type RunProfiles, toColumns } from './profiles.ts';

/** Finds where documents that a run does not hold belong in it, from the evidence that its method used. It saves none. */
export function createPlacer(project: Project, id: number): (documents: Int32Array) => Placement[] {
  const { run, clusters } = readRun(project, id);
  const { terms, W: values } = loadRunArrays(project, id, ['W', 'terms']);
  const W = { rows: terms.length, columns: clusters.length, values };
  const profiles = loadProfiles(project, id, W, terms);
  const bulk = clusters.find((cluster) => cluster.bulk)?.id;
  const { balance, plain, paper } = settingsOf(run.request, clusters.length);
  return (given) => {
    const bulkMail = bulk === undefined ? [] : placeBulkMail(project, id, bulk, given);
    const isBulk = new Set(bulkMail.map(({ document }) => document));
    const documents = given.filter((document) => !isBulk.has(document));
    if (documents.length === 0) return bulkMail;
    const { H, assigned, labels, typicality } = placeDocuments(W, profiles, {
      text: weighTexts(project, documents, terms, profiles),
      ...(balance > 0 && readTies(project, id, documents, profiles.rarities.length)),
      plain: plain && !paper && balance === 0,
      isOpen: (cluster) => cluster + 1 !== bulk,
    });
    return bulkMail.concat(
      Array.from(documents, (document, row) => ({
        document,
        cluster: assigned[row] + 1,
        topic: labels[row] < 0 ? null : labels[row],
        typicality: typicality[row],
        amounts: rowOf(H, row),
      })),
    );
  };
}

/** As the run weighed its own. Words that it lacks count in a text's length, so a text made of them fits nothing. */
function weighTexts(
  project: Project,
  documents: Int32Array,
  known: string[],
  { idf, rareIdf }: RunProfiles,
): SparseMatrix {
  const { counts, terms } = readCounts(project, documents);
  const { stopped } = readingOf(project);
  const columns = findColumns({ counts, terms }, known);
  const weights = new Float32Array(terms.length);
  for (const term of new Set(counts.indices))
    weights[term] = columns[term] >= 0 ? idf[columns[term]] : stopped.has(terms[term]) ? 0 : rareIdf;
  return toColumns(tfidf(counts, weights), columns, known.length);
}

function readTies(
  project: Project,
  run: number,
  documents: Int32Array,
  parties: number,
): Pick<Newcomers, 'people' | 'threads' | 'links'> {
  const known = readPartiesOf(project, documents).filter(({ party }) => party < parties);
  const threads = readThreadsOf(project, documents);
  return {
    people: fromEntries(
      documents.length,
      parties,
      known.map(({ row }) => row),
      known.map(({ party }) => party),
    ),
    threads,
    links: readLinks(project, run, documents, threads),
  };
}

function readLinks(project: Project, run: number, documents: Int32Array, threads: Int32Array): Links {
  // A thread's rows are summed, so one of them carries its links.
  const rowOfThread = new Map(Array.from(threads, (thread, row) => [thread, row]));
  const nodes = countThreadNodes(project, run, Int32Array.from(rowOfThread.keys()));
  const mates = [...Map.groupBy(nodes, ({ thread }) => thread)].flatMap(([thread, own]) => {
    const size = total(own.map(({ count }) => count));
    return own.map((node) => ({
      ...node,
      row: rowOfThread.get(thread) ?? 0,
      count: (THREAD_WEIGHT * node.count) / size,
    }));
  });
  const links = [...mates, ...countCitedNodes(project, run, documents)];
  return {
    weights: fromEntries(
      documents.length,
      links.length,
      links.map(({ row }) => row),
      [...links.keys()],
      links.map(({ count }) => count),
    ),
    assigned: Int32Array.from(links, ({ cluster }) => cluster - 1),
    labels: Int32Array.from(links, ({ topic }) => topic ?? -1),
  };
}
