// What a fit keeps of its documents, so that others can be placed without reading them again.

import { median } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import {
  emptySparse,
  scaleSparse,
  SparseBuilder,
  type SparseMatrix,
  transpose,
  unitRows,
} from '../../numeric/sparse.ts';
import type { Clustering } from '../clustering/data.ts';
import { ownSimilarities } from '../clustering/describe.ts';
import { inverseDocumentFrequencies } from '../tfidf.ts';

export interface Features {
  /** documents × terms: tf-idf, with rows of at most unit length. */
  text: SparseMatrix;
  /** documents × people: how strongly each takes part. */
  people?: SparseMatrix;
}

/** A group is the documents of one cluster that have one label, or none. */
export interface Profiles {
  /** Group to its cluster, from 0. */
  clusters: Int32Array;
  /** Group to its label, or −1. */
  labels: Int32Array;
  /** terms × groups: the heaviest entries of each group's mean text, whose whole has unit length. */
  terms: SparseMatrix;
  /** people × groups, likewise. */
  people: SparseMatrix;
  /** Person to inverse document frequency. */
  rarities: Float32Array;
  /** The median cosine of a document with its cluster's topic. */
  usualCosine: number;
}

/** A group keeps this many entries, times the square root of its size. */
const KEPT = { terms: 16, people: 4 };

/** `labels` divide the clusters further, as matters do. They run from 0, and −1 is none. */
export function profileRun(
  { text, people = emptySparse(text.rows, 0) }: Features,
  clustering: Pick<Clustering, 'W' | 'assigned'>,
  labels?: Int32Array,
): Profiles {
  const { W, assigned } = clustering;
  const byKey = Map.groupBy(assigned.keys(), (row) =>
    assigned[row] < 0 ? -1 : ((labels?.[row] ?? -1) + 1) * W.columns + assigned[row],
  );
  byKey.delete(-1);
  const groups = [...byKey.values()];
  const rarities = inverseDocumentFrequencies(people);
  return {
    clusters: Int32Array.from(groups, ([row]) => assigned[row]),
    labels: Int32Array.from(groups, ([row]) => labels?.[row] ?? -1),
    terms: transpose(heaviestOfMeans(text, groups, KEPT.terms)),
    people: transpose(heaviestOfMeans(weighPeople(people, rarities), groups, KEPT.people)),
    rarities,
    usualCosine: median(ownSimilarities(text, clustering).filter((cosine) => cosine > 0)),
  };
}

export function weighPeople(people: SparseMatrix, rarities: Float32Array): SparseMatrix {
  return unitRows(scaleSparse(people, null, rarities));
}

/** groups × columns */
function heaviestOfMeans(
  { columns, offsets, indices, values }: SparseMatrix,
  groups: number[][],
  kept: number,
): SparseMatrix {
  const means = new SparseBuilder();
  const sums = new Float64Array(columns);
  for (const rows of groups) {
    const touched: number[] = [];
    for (const row of rows) {
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        if (sums[indices[at]] === 0 && values[at] > 0) touched.push(indices[at]);
        sums[indices[at]] += values[at];
      }
    }
    const weights = touched.map((column) => sums[column]);
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    const heaviest = topIndices(weights, Math.round(kept * Math.sqrt(rows.length)));
    for (const column of Int32Array.from(heaviest, (at) => touched[at]).sort())
      means.add(column, sums[column] / length);
    means.endRow();
    for (const column of touched) sums[column] = 0;
  }
  return means.build(columns);
}
