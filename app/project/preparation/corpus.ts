import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { Affiliations } from '../../store/preparation/affiliations.ts';

/** What the models read. A "row" is a document's position in `documents`. */
export interface Corpus {
  /** Changes whenever anything below does. */
  hash: string;
  /** As they stood when it was loaded; the analyst may go on editing during a run. */
  edits: { stopWords: string[]; partyMoves: [number, number][]; rules: number[] };
  /** Row to the store's document id, ascending. Documents without any term are included. */
  documents: Int32Array;
  /**
   * documents × terms: how often each stem occurs in the title, the cleaned text and the first claims. A subject
   * counts 1/√n in each of a thread's n messages, since only one of their writers chose it. A message's files add fractions.
   */
  counts: SparseMatrix;
  /** Column to stem. Never shown to the analyst. */
  terms: string[];
  /** Column to the commonest real spelling of its stem. */
  words: string[];
  /** documents × documents: the row cites the column. Weighted, with an empty diagonal. */
  citations: SparseMatrix;
  /** Row to thread or patent family, numbered from 0. A document in neither has a group to itself. */
  groups: Int32Array;
  /** Row to milliseconds since 1970, or NaN. */
  dates: Float64Array;
  /** Who and what ties documents together besides citations. Built on each call. */
  hypergraph(options?: HypergraphOptions): Hypergraph;
  /** 1 × terms: the counts of a new text. */
  vectorise(text: string): SparseMatrix;
}

export interface CorpusOptions {
  /** Only these document ids, as when one cluster is split or a date range is chosen. */
  documents?: ArrayLike<number>;
  /** In place of the analysis's present ones: those of one of its runs. */
  members?: ArrayLike<number>;
  /** Those of an earlier state of the corpus, when a run on it is repeated. */
  affiliations?: Affiliations;
}

export interface HypergraphOptions {
  /**
   * `plain` is Du 2018's: everyone in From, To and Cc, and nothing else. `balanced`, the default, leaves out
   * robots, weakens mass mail and whoever is on most of a mailbox (its owner, or its one list), and adds who
   * answers whom, threads, families, shared files and, where patents have no citations, classes.
   */
  style?: 'balanced' | 'plain';
  /** Of senders, authors, inventors and applicants. 1 by default. */
  senderWeight?: number;
  /** 1 by default. */
  recipientWeight?: number;
}

export interface Hypergraph {
  /** vertices × documents, M in Du 2018. No row is empty, and there may be no rows at all. */
  incidence: SparseMatrix;
  /** Vertex to the store's person id, or -1 for a thread, family, class or file. */
  people: Int32Array;
}

export interface Sentence {
  /** Stems without stop words, never empty. Some may be missing from the corpus's `terms`. */
  stems: string[];
  /** A number is the id of an attached file. */
  field: 'title' | 'text' | number;
  /** Where it stands in the original title, text or file's text, in UTF-16 code units. */
  start: number;
  end: number;
}
