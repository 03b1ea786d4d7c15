import { relabel } from '../../analysis/topics/labels.ts';
import { columnCounts, selectColumns, selectRows } from '../../numeric/sparse.ts';
import type { Corpus } from './corpus.ts';

/** Some `rows` of a corpus, which must ascend. It is as if the others had been set aside. */
export function narrowCorpus(corpus: Corpus, rows: Int32Array): Corpus {
  const counts = selectRows(corpus.counts, rows);
  const holders = columnCounts(counts);
  const terms = Int32Array.from(holders.keys()).filter((term) => holders[term] > 0);
  return {
    ...corpus,
    documents: rows.map((row) => corpus.documents[row]),
    counts: selectColumns(counts, terms),
    terms: Array.from(terms, (term) => corpus.terms[term]),
    words: Array.from(terms, (term) => corpus.words[term]),
    vectorise: (text) => selectColumns(corpus.vectorise(text), terms),
    citations: selectColumns(selectRows(corpus.citations, rows), rows),
    groups: relabel(rows.map((row) => corpus.groups[row])),
    dates: Float64Array.from(rows, (row) => corpus.dates[row]),
    hypergraph: (options) => {
      const { incidence, people } = corpus.hypergraph(options);
      const own = selectColumns(incidence, rows);
      // A thread or class of one document ties nothing.
      const vertices = Int32Array.from(people.keys()).filter(
        (vertex) => own.offsets[vertex + 1] - own.offsets[vertex] > (people[vertex] < 0 ? 1 : 0),
      );
      return { incidence: selectRows(own, vertices), people: vertices.map((vertex) => people[vertex]) };
    },
  };
}
