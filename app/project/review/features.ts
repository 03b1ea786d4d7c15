import { buildReviewFeatures, type ReviewFeatures } from '../../analysis/review/features.ts';
import { BagBuilder } from '../../corpus/text/bags.ts';
import { filterEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { readingOf } from '../preparation/sentences.ts';

/** `vectorise` makes the ranker's `queryTerms` of a text. */
export interface ReviewInput extends Pick<Corpus, 'documents' | 'hash' | 'vectorise'> {
  features: ReviewFeatures;
}

const OPENING_CHARACTERS = 2000;

/** Takes seconds on a large corpus: keep the result for as long as the corpus stands. */
export function loadReviewFeatures(project: Project): ReviewInput {
  const corpus = loadCorpus(project);
  const { documents, hash, counts, citations, dates } = corpus;
  const received = countAsReceived(project, documents);
  return {
    documents,
    hash,
    vectorise: (text) => corpus.vectorise(text),
    features: buildReviewFeatures({ counts, citations, dates, ...corpus.hypergraph(), ...received }),
  };
}

/** What cleaning drops would mislead a clustering, but a reviewer may be after a list's tag, a footer or a quotation. */
function countAsReceived(
  project: Project,
  documents: Int32Array,
): Record<'titles' | 'openings', SparseMatrix> {
  const [titles, openings] = [new BagBuilder(), new BagBuilder()];
  for (const document of documents) {
    const { title, text } = readBody(project, document);
    titles.add(title.toLowerCase());
    titles.endDocument();
    openings.add(`${title}\n${text.slice(0, OPENING_CHARACTERS)}`.toLowerCase());
    openings.endDocument();
  }
  return { titles: withoutRemovedWords(project, titles), openings: withoutRemovedWords(project, openings) };
}

function withoutRemovedWords(project: Project, bags: BagBuilder): SparseMatrix {
  const { reader, stopped } = readingOf(project);
  const { spellings, counts } = bags.build();
  if (stopped.size === 0) return counts;
  const removed = spellings.split(' ').map((word) => reader.stems(word).some((stem) => stopped.has(stem)));
  return filterEntries(counts, (_count, _row, spelling) => !removed[spelling]);
}
