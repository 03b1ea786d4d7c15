import {
  type LinkGraph,
  type Nodes,
  PLACE_SIZE,
  selectSequences,
  type Sequences,
} from '../../analysis/prediction/examples.ts';
import { neighboursFrom } from '../../analysis/prediction/links.ts';
import {
  learnWordVectors,
  sentenceVectors,
  type WordVectors,
} from '../../analysis/prediction/word-vectors.ts';
import { inverseDocumentFrequencies, tfidf } from '../../analysis/tfidf.ts';
import { createRandom } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import {
  columnCounts,
  fromEntries,
  selectColumns,
  selectRows,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { LinkDirection } from '../../protocol/prediction.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus, Sentence } from '../preparation/corpus.ts';
import { sentencesOf } from '../preparation/sentences.ts';

/** How a model reads text. It is saved with the model, since later imports change the corpus's own terms. */
export interface Lexicon extends WordVectors {
  terms: string[];
  idf: Float32Array;
}

const MOST_TERMS = 50_000;
const MOST_SENTENCES = 20;
/** The sentences of a corpus up to this size are read once and kept, in 80 MB at most. */
const KEPT_DOCUMENTS = 10_000;

export function learnLexicon({ counts, terms }: Corpus): Lexicon {
  const kept = Int32Array.from(topIndices(columnCounts(counts), MOST_TERMS, 0)).sort();
  if (kept.length === 0) throw new SkeinError('input', 'The documents share no words to learn from.');
  const common = kept.length < counts.columns ? selectColumns(counts, kept) : counts;
  const idf = inverseDocumentFrequencies(common);
  return {
    terms: Array.from(kept, (term) => terms[term]),
    idf,
    ...learnWordVectors(tfidf(common, idf), createRandom(0)),
  };
}

export function linkGraph(corpus: Corpus, direction: LinkDirection): LinkGraph {
  return {
    neighbours: neighboursFrom(corpus.citations, direction),
    hyperedges: corpus.hypergraph().incidence,
  };
}

export function textNodes(
  project: Project,
  corpus: Corpus,
  lexicon: Lexicon,
  direction: LinkDirection,
): Nodes {
  const columnOf = new Map(lexicon.terms.map((term, column) => [term, column]));
  const { documents } = corpus;
  const read = (some: Int32Array): Sequences => readSequences(project, some, lexicon, columnOf);
  let kept: Sequences | undefined;
  return {
    features: tfidf(renumberTerms(corpus, columnOf), lexicon.idf),
    wordVectors: lexicon.vectors,
    graph: linkGraph(corpus, direction),
    stepWidth: lexicon.vectors.columns,
    sequences: (nodes) =>
      documents.length <= KEPT_DOCUMENTS
        ? selectSequences((kept ??= read(documents)), nodes)
        : read(nodes.map((node) => documents[node])),
  };
}

/** The corpus's counts under the lexicon's columns. */
function renumberTerms({ counts, terms }: Corpus, columnOf: Map<string, number>): SparseMatrix {
  const sources = new Int32Array(columnOf.size).fill(terms.length);
  terms.forEach((term, source) => {
    const column = columnOf.get(term);
    if (column !== undefined) sources[column] = source;
  });
  // One more column, an empty one, stands in for the terms that the corpus no longer has.
  return transpose(selectRows(transpose({ ...counts, columns: terms.length + 1 }), sources));
}

/** As models store it: 0 for the title, 1 for the text, and 1 + its id for a file. */
function placeOf(field: Sentence['field']): number {
  if (typeof field === 'number') return 1 + field;
  return field === 'title' ? 0 : 1;
}

/** A step is a sentence, the title first. A document with no known word gets one step of zeros. */
function readSequences(
  project: Project,
  documents: Int32Array,
  lexicon: Lexicon,
  columnOf: Map<string, number>,
): Sequences {
  const offsets = new Int32Array(documents.length + 1);
  const [rows, columns, places]: number[][] = [[], [], []];
  documents.forEach((document, index) => {
    for (const { stems, field, start, end } of sentencesOf(project, document, MOST_SENTENCES)) {
      const known = stems.flatMap((stem) => columnOf.get(stem) ?? []);
      for (const column of known) {
        rows.push(places.length / PLACE_SIZE);
        columns.push(column);
      }
      if (known.length > 0) places.push(placeOf(field), start, end);
    }
    if (places.length === offsets[index] * PLACE_SIZE) places.push(0, 0, 0);
    offsets[index + 1] = places.length / PLACE_SIZE;
  });
  const counts = fromEntries(offsets[documents.length], columnOf.size, rows, columns);
  return { offsets, steps: sentenceVectors(lexicon, counts, lexicon.idf), places: Int32Array.from(places) };
}
