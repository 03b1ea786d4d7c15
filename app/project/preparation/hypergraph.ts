import { findOwner } from '../../corpus/people/owners.ts';
import { isRecipient, type Participation, partiesOf, ROLES } from '../../corpus/people/participation.ts';
import { NO_PARENT } from '../../corpus/threads/threads.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import {
  columnCounts,
  fromEntries,
  SparseBuilder,
  type SparseMatrix,
  selectRows,
  transpose,
} from '../../numeric/sparse.ts';
import { readRobots } from '../../store/people/identities.ts';
import { type Affiliations, readClasses, readMailboxes } from '../../store/preparation/affiliations.ts';
import type { Project } from '../../store/project.ts';
import type { Hypergraph, HypergraphOptions } from './corpus.ts';

/** Of the whole corpus, by row. */
export interface DocumentRelations {
  documents: Int32Array;
  /** With person ids in place of party ids. */
  participation: Participation;
  /** One more than the highest person id. */
  personCount: number;
  groups: Int32Array;
  parents: Int32Array;
  hasCitations: boolean;
  /** documents × attached files, weighted. */
  files?: SparseMatrix;
  /** In place of the project's present ones. */
  affiliations?: Affiliations;
}

/** A message to more people than this says less about each of them, in proportion. */
const FULL_AUDIENCE = 10;
/** A message to more than this is an announcement, which ties only its sender. */
const MASS_AUDIENCE = 100;
const OWNER_WEIGHT = 0.2;
const GROUP_WEIGHT = 1;

/** `rows` ascend, and become the columns. */
export function buildHypergraph(
  project: Project,
  ties: DocumentRelations,
  rows: Int32Array,
  options: HypergraphOptions,
): Hypergraph {
  const { style = 'balanced', senderWeight = 1, recipientWeight = 1 } = options;
  const weights = { senderWeight, recipientWeight };
  const byDocument =
    style === 'plain' ? plainIncidence(ties, weights) : balancedIncidence(project, ties, weights);
  const all = transpose(rows.length === byDocument.rows ? byDocument : selectRows(byDocument, rows));
  const vertices = Int32Array.from({ length: all.rows }, (_, vertex) => vertex).filter((vertex) => {
    const degree = all.offsets[vertex + 1] - all.offsets[vertex];
    return degree > (vertex < ties.personCount ? 0 : 1);
  });
  return {
    incidence: selectRows(all, vertices),
    people: vertices.map((vertex) => (vertex < ties.personCount ? vertex : -1)),
  };
}

type Weights = Required<Omit<HypergraphOptions, 'style'>>;

/** Collects documents × vertices. A vertex that a document names twice keeps its greater weight. */
function collect(
  documents: number,
  vertices: number,
  fill: (row: number, add: (vertex: number, weight: number) => void) => void,
): SparseMatrix {
  const builder = new SparseBuilder();
  const weights = new Map<number, number>();
  const add = (vertex: number, weight: number): void => {
    if (weight > (weights.get(vertex) ?? 0)) weights.set(vertex, weight);
  };
  for (let row = 0; row < documents; row++) {
    fill(row, add);
    for (const [vertex, weight] of weights) builder.add(vertex, weight);
    builder.endRow();
    weights.clear();
  }
  return builder.build(vertices);
}

function plainIncidence(
  { documents, participation, personCount }: DocumentRelations,
  { senderWeight, recipientWeight }: Weights,
): SparseMatrix {
  const { offsets, parties, roles } = participation;
  return collect(documents.length, personCount, (row, add) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const role = ROLES[roles[at]];
      if (role !== 'bcc') add(parties[at], isRecipient(role) ? recipientWeight : senderWeight);
    }
  });
}

/** The vertices are people, then a thread or family for each row, then classes, then files. */
function balancedIncidence(
  project: Project,
  ties: DocumentRelations,
  { senderWeight, recipientWeight }: Weights,
): SparseMatrix {
  const { documents, participation, personCount, groups, parents, files } = ties;
  const { offsets, parties, roles } = participation;
  const rowOf = rowFinder(documents);
  const toRows = (ids: number[]): number[] => ids.map(rowOf).filter((row) => row >= 0);
  const robots = readRobots(project);
  const owners = ownersByRow(project, ties, toRows);
  const classes = ties.hasCitations ? [] : (ties.affiliations?.classes ?? readClasses(project)).map(toRows);
  const classesOf = invert(classes);
  const carriers = files ? columnCounts(files) : [];
  const firstFile = personCount + documents.length + classes.length;

  return collect(documents.length, firstFile + (files?.columns ?? 0), (row, add) => {
    const ownersHere = owners.indices.subarray(owners.offsets[row], owners.offsets[row + 1]);
    const addPerson = (person: number, weight: number): void => {
      if (!robots.has(person)) add(person, ownersHere.includes(person) ? weight * OWNER_WEIGHT : weight);
    };
    let audience = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) if (isRecipient(ROLES[roles[at]])) audience++;
    const share = audience > MASS_AUDIENCE ? 0 : Math.min(1, FULL_AUDIENCE / audience);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      addPerson(parties[at], isRecipient(ROLES[roles[at]]) ? recipientWeight * share : senderWeight);
    }
    // On a list, a reply's real recipient is whoever it answers.
    const answered = parents[row] === NO_PARENT ? undefined : partiesOf(participation, parents[row]).sender;
    if (answered !== undefined) addPerson(answered, recipientWeight);
    add(personCount + groups[row], GROUP_WEIGHT);
    for (const index of classesOf.get(row) ?? []) add(personCount + documents.length + index, GROUP_WEIGHT);
    if (!files) return;
    // Forty files that travel together are one tie, not forty.
    const [start, end] = [files.offsets[row], files.offsets[row + 1]];
    const shared = files.indices.subarray(start, end).filter((file) => carriers[file] > 1).length;
    for (let at = start; at < end; at++)
      if (carriers[files.indices[at]] > 1)
        add(firstFile + files.indices[at], files.values[at] / Math.sqrt(shared));
  });
}

/** documents × people: the owners of the mailboxes that each message was found in. */
function ownersByRow(
  project: Project,
  ties: DocumentRelations,
  toRows: (ids: number[]) => number[],
): SparseMatrix {
  const [owned, owners]: number[][] = [[], []];
  for (const { custodian, documents } of ties.affiliations?.mailboxes ?? readMailboxes(project)) {
    const rows = toRows(documents);
    const owner = findOwner(ties.participation, rows, custodian !== '');
    if (owner === undefined || owner < 0) continue;
    for (const row of rows) {
      owned.push(row);
      owners.push(owner);
    }
  }
  return fromEntries(ties.documents.length, ties.personCount, owned, owners);
}

/** From the rows of each set to the sets of each row. */
function invert(sets: number[][]): Map<number, number[]> {
  const setsOf = new Map<number, number[]>();
  sets.forEach((rows, set) => {
    for (const row of rows) setsOf.set(row, [...(setsOf.get(row) ?? []), set]);
  });
  return setsOf;
}
