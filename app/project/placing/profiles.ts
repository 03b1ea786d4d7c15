// What a run keeps so that later documents can be placed without reading its own again. It holds no words.

import type { Clustering } from '../../analysis/clustering/data.ts';
import { type Profiles, profileRun } from '../../analysis/placing/profiles.ts';
import { inverseDocumentFrequencies, tfidf } from '../../analysis/tfidf.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { type DenseMatrix, largest } from '../../numeric/dense.ts';
import {
  columnCounts,
  filterEntries,
  fromEntries,
  selectRows,
  type SparseMatrix,
} from '../../numeric/sparse.ts';
import { loadStructure, saveStructure } from '../../store/arrays.ts';
import { loadRunArrays } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { nodeByDocument, readTopics } from '../../store/topics/topics.ts';
import { readCounts } from '../preparation/counts.ts';
import { readPrepared } from '../preparation/stored.ts';

export interface RunProfiles extends Profiles {
  /** For each of the run's terms. */
  idf: Float32Array;
  /** For any other word. */
  rareIdf: number;
}

interface Fitted {
  documents: Int32Array;
  counts: SparseMatrix;
  text: SparseMatrix;
  clustering: Pick<Clustering, 'W' | 'assigned'>;
  topics: { id: number; parent: number }[];
  /** For each document the id of its finest node. */
  finest: Int32Array;
}

/** A run that kept no profiles gets them from about so many of its documents. */
const SAMPLE = 50_000;

const ownerOf = (run: number): string => `run ${run} profiles`;

export function profileFitted(project: Project, fitted: Fitted): RunProfiles {
  const { documents, counts, text, clustering, topics, finest } = fitted;
  const leaves = new Set(topics.map(({ id }) => id)).difference(new Set(topics.map(({ parent }) => parent)));
  const labels = documents.map((_, row) => (leaves.has(finest[row]) ? finest[row] : -1));
  return {
    ...profileRun({ text, people: partiesOf(project, documents) }, clustering, labels),
    idf: inverseDocumentFrequencies(counts),
    rareIdf: Math.log(counts.rows),
  };
}

export function saveProfiles(project: Project, run: number, profiles: RunProfiles): void {
  saveStructure(project, ownerOf(run), profiles);
}

/** `W` and `terms` are the run's. */
export function loadProfiles(project: Project, run: number, W: DenseMatrix, terms: string[]): RunProfiles {
  const stored = loadStructure(project, ownerOf(run)) as RunProfiles | undefined;
  if (stored) return stored;
  const all = loadRunArrays(project, run, ['documents', 'assigned']);
  const isDrawn = (_: number, row: number): boolean => row % Math.ceil(all.documents.length / SAMPLE) === 0;
  const documents = all.documents.filter(isDrawn);
  const read = readCounts(project, documents);
  const counts = toColumns(read.counts, findColumns(read, terms), terms.length);
  const nodeOf = nodeByDocument(project, run);
  const profiles = profileFitted(project, {
    documents,
    counts,
    text: tfidf(counts),
    clustering: { W, assigned: all.assigned.filter(isDrawn).map((cluster) => cluster - 1) },
    topics: readTopics(project, run),
    finest: documents.map((document) => nodeOf[document]),
  });
  saveProfiles(project, run, profiles);
  return profiles;
}

/** For each term that occurs in `counts`, its position among `others`. The rest get −1. */
export function findColumns({ counts, terms }: ReturnType<typeof readCounts>, others: string[]): Int32Array {
  const used = new Map<string, number>();
  columnCounts(counts).forEach((documents, term) => documents > 0 && used.set(terms[term], term));
  const columns = new Int32Array(terms.length).fill(-1);
  others.forEach((stem, column) => {
    const term = used.get(stem);
    if (term !== undefined) columns[term] = column;
  });
  return columns;
}

/** Moves each column to its entry of `columns`, or drops it where that is −1. */
export function toColumns(matrix: SparseMatrix, columns: Int32Array, width: number): SparseMatrix {
  const { rows, offsets, indices, values } = filterEntries(
    matrix,
    (_value, _row, column) => columns[column] >= 0,
  );
  const entryRows = new Int32Array(indices.length);
  for (let row = 0; row < rows; row++) entryRows.fill(row, offsets[row], offsets[row + 1]);
  return fromEntries(
    rows,
    width,
    entryRows,
    indices.map((column) => columns[column]),
    values,
  );
}

/** documents × party ids, which no merge of people changes. Its rows are in no order, which profiles do not need. */
function partiesOf(project: Project, documents: Int32Array): SparseMatrix {
  const { arrays } = readPrepared(project, ['documents', 'partyOffsets', 'parties']);
  const all = {
    rows: arrays.documents.length,
    columns: largest(arrays.parties) + 1,
    offsets: arrays.partyOffsets,
    indices: arrays.parties,
    values: new Float32Array(arrays.parties.length).fill(1),
  };
  return selectRows(all, documents.map(rowFinder(arrays.documents)));
}
