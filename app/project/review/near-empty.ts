import { rowSums } from '../../numeric/sparse.ts';
import type { Project } from '../../store/project.ts';
import { loadCorpus } from '../preparation/load.ts';

/** Of its own, without stop words, quotations and signatures. */
const FEWEST_WORDS = 10;

/** A "Thanks" or a "See below" teaches a model nothing, and is what a model is least sure of. */
export function withNearEmptyLast(project: Project, ordered: Int32Array): Int32Array {
  const nearEmpty = project.cached('near-empty documents', ['corpus', 'words'], null, () => {
    const { documents, counts } = loadCorpus(project);
    const words = rowSums(counts);
    return new Set(documents.filter((_, row) => words[row] < FEWEST_WORDS));
  });
  return Int32Array.from([
    ...ordered.filter((document) => !nearEmpty.has(document)),
    ...ordered.filter((document) => nearEmpty.has(document)),
  ]);
}
