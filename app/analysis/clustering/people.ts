// Du 2018's second view of mail: term × person, with person–person similarity.

import { rowArgmax, unitDenseRows } from '../../numeric/dense.ts';
import {
  emptySparse,
  inversePowers,
  multiply,
  rowSums,
  scaleSparse,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import type { Clustering, Data } from './data.ts';
import { foldIn } from './fold-in.ts';

/** A person's text is that of their documents, and documents tie people together. `incidence` is people × documents. */
export function peopleData(text: SparseMatrix, incidence: SparseMatrix): Data {
  return {
    text,
    pooling: incidence,
    incidence: transpose(incidence),
    citations: emptySparse(incidence.rows, incidence.rows),
  };
}

/** Puts documents into the clusters of people, by their people and their own words in equal parts. */
export function placeDocuments(text: SparseMatrix, incidence: SparseMatrix, people: Clustering): Clustering {
  // Whoever is on many documents says little about each.
  const voices = transpose(scaleSparse(incidence, inversePowers(rowSums(incidence), 0.5)));
  const byPeople = unitDenseRows(multiply(voices, unitDenseRows(people.H)));
  const byWords = unitDenseRows(foldIn(people.W, text));
  const H = { ...byPeople, values: byPeople.values.map((amount, at) => amount + byWords.values[at]) };
  return { ...people, H, assigned: rowArgmax(H) };
}
