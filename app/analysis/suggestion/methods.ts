import { selectDenseRows } from '../../numeric/dense.ts';
import { emptySparse, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Comparison, SuggestionMethod } from '../../protocol/suggestion.ts';
import type { Steps } from '../steps.ts';
import { blend } from './blend.ts';
import { putClosestFirst } from './closest.ts';
import { type Enquiry, evidenceGatherer } from './evidence.ts';
import type { Knowledge } from './learn.ts';
import { countSharedWords, type Shelf } from './shelf.ts';
import { arrangeSubjects, compareSubjects, factorise, foldInto, widen, withoutLinks } from './subjects.ts';
import { sparseOf, stackRows } from './vectors.ts';

/** New texts among the subjects of the corpus. Methods that go by words alone have no knowledge. */
interface Placement {
  knowledge?: Knowledge;
  /** texts × k */
  H: SparseMatrix;
}

interface Scoring {
  method: SuggestionMethod;
  compare: Comparison;
}

/** One score for each document, higher for a likelier link, and −∞ for the text's own family. */
type Scorer = (enquiry: Enquiry) => Float32Array;

export function* placeTexts(
  shelf: Shelf,
  method: SuggestionMethod,
  knowledge: Knowledge | undefined,
  texts: SparseMatrix,
): Steps<Placement> {
  if (!knowledge) return { H: emptySparse(texts.rows, 0) };
  if (method !== 'nmf2') return { knowledge, H: foldInto(knowledge.subjects, texts) };

  // NMF-2 factorises the corpus together with the new texts. It starts from NMF-1.
  const together = stackRows([shelf.text, texts], texts.columns);
  const rows = new Int32Array(together.rows).map((_, row) => row);
  const [old, added] = [rows.subarray(0, shelf.text.rows), rows.subarray(shelf.text.rows)];
  const factors = yield* factorise(withoutLinks(together), 0, widen(knowledge.subjects.H, rows.length, old));
  const subjects = arrangeSubjects({ ...factors, H: selectDenseRows(factors.H, old) });
  return { knowledge: { ...knowledge, subjects }, H: sparseOf(selectDenseRows(factors.H, added)) };
}

export function createScorer(shelf: Shelf, { knowledge }: Placement, { method, compare }: Scoring): Scorer {
  let score: Scorer;
  if (!knowledge) {
    score = ({ text, cosines }) => (method === 'words' ? countSharedWords(shelf, text) : cosines.slice());
  } else if (method === 'blend') {
    const gather = evidenceGatherer(shelf, knowledge.subjects);
    const { citations, citers } = knowledge.weights;
    score = (enquiry) =>
      putClosestFirst(
        blend(gather(enquiry), [citations, citers], enquiry.family),
        enquiry.cosines,
        shelf.dates,
      );
  } else score = ({ h }) => compareSubjects(knowledge.subjects, h, compare);

  return (enquiry) => {
    const scores = score(enquiry);
    for (const row of enquiry.family) scores[row] = -Infinity;
    return scores;
  };
}
