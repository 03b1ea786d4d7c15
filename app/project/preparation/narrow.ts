import { relabel } from '../../analysis/topics/labels.ts';
import { selectColumns, selectRows } from '../../numeric/sparse.ts';
import type { Corpus } from './corpus.ts';

/** Some `rows` of a corpus, which must ascend. It keeps every term, so that results can be laid over the whole. */
export function narrowCorpus(corpus: Corpus, rows: Int32Array): Corpus {
  return {
    ...corpus,
    documents: rows.map((row) => corpus.documents[row]),
    counts: selectRows(corpus.counts, rows),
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
