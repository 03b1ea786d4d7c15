import { entryCount, hasText } from '../../analysis/clustering/data.ts';
import { drive } from '../../analysis/steps.ts';
import { FEATURES_VERSION } from '../../analysis/suggestion/features.ts';
import { dataOf, type FactorInput } from '../../analysis/suggestion/hold-out.ts';
import {
  buildRanker,
  type Basis,
  type Ranker,
  learn,
  type RankerWeights,
} from '../../analysis/suggestion/learn.ts';
import { packOpenings, unpackOpenings } from '../../analysis/suggestion/openings.ts';
import { type TfidfIndex, buildTfidfIndex } from '../../analysis/suggestion/tfidf-index.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { Task } from '../../protocol/progress.ts';
import { countMembers } from '../../store/analyses/analyses.ts';
import { readKeys } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { type RankerArrays, loadLearnt, saveLearnt } from '../../store/suggestion/suggestion.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { VERSION } from '../version.ts';
import { readOpenings } from './openings.ts';

const AREAS = ['corpus', 'words', 'people'] as const;

export function revisionOfSuggestionIndex(project: Project): string {
  const revisions = project.revisions();
  const members =
    project.analysis === WHOLE_PROJECT ? [] : [project.analysis, countMembers(project, project.analysis)];
  return [...AREAS.map((area) => revisions[area] ?? 0), ...members].join();
}

/** The corpus, ready to be searched by example. It stays in memory until the corpus changes. */
export class SuggestionIndex {
  readonly project: Project;
  readonly corpus: Corpus;
  readonly tfidfIndex: TfidfIndex;
  /** Row to the input's own id. */
  readonly keys: string[];
  /** −1 for a document that it does not hold. */
  readonly rowOf: (document: number) => number;
  readonly revision: string;
  readonly #stamp: string;
  readonly #fitted: Partial<Record<Basis, Ranker>> = {};

  static of(project: Project): SuggestionIndex {
    return project.cached('suggestion index', AREAS, null, () =>
      project.read(() => new SuggestionIndex(project)),
    );
  }

  private constructor(project: Project) {
    this.project = project;
    this.revision = revisionOfSuggestionIndex(project);
    this.corpus = loadCorpus(project);
    this.tfidfIndex = buildTfidfIndex(this.corpus);
    this.rowOf = rowFinder(this.corpus.documents);
    this.keys = readKeys(project).flatMap(({ id, key }) => (this.rowOf(id) < 0 ? [] : key));
    this.#stamp = [VERSION, this.corpus.hash, FEATURES_VERSION].join();
  }

  /** The rows of a document's thread or family, its own included. */
  groupOf(row: number): number[] {
    const { groups } = this.corpus;
    const rows: number[] = [];
    for (let at = groups.indexOf(groups[row]); at >= 0; at = groups.indexOf(groups[row], at + 1))
      rows.push(at);
    return rows;
  }

  async factorInput(task: Task): Promise<FactorInput> {
    const { project, corpus, tfidfIndex } = this;
    const openings = entryCount(tfidfIndex.links) > 0 ? await drive(readOpenings(project, corpus), task) : [];
    const factorInput = { tfidfIndex, incidence: corpus.hypergraph().incidence, openings };
    if (hasText(dataOf(factorInput))) return factorInput;
    throw new SkeinError(
      'input',
      'The documents have no words that tell them apart, so none can be suggested.',
    );
  }

  /** Undefined until some process has fitted it to the corpus as it now is. */
  fitted(basis: Basis): Ranker | undefined {
    return (this.#fitted[basis] ??= this.#load(basis));
  }

  /** Fits and saves it, unless the project already holds it. */
  async fit(basis: Basis, task: Task): Promise<Ranker> {
    const known = this.fitted(basis);
    if (known) return known;
    const learnt = await drive(learn(await this.factorInput(task), basis, 0), task);
    saveLearnt(this.project, basis, this.#stamp, toArrays(learnt));
    return (this.#fitted[basis] = buildRanker(learnt));
  }

  #load(basis: Basis): Ranker | undefined {
    const stored = loadLearnt(this.project, basis, this.#stamp);
    return stored && buildRanker(fromArrays(stored));
  }
}

function toArrays({ factors: { W, H, gram }, weights, fittedOn, openings }: RankerWeights): RankerArrays {
  return {
    W: W.values,
    H: H.values,
    gram,
    ...weights,
    ...packOpenings(openings),
    fittedOn: Int32Array.of(fittedOn),
  };
}

function fromArrays({
  gram,
  citations,
  citers,
  fittedOn,
  stems,
  ends,
  ...stored
}: RankerArrays): RankerWeights {
  const columns = Math.sqrt(gram.length);
  const [W, H] = [stored.W, stored.H].map((values) => ({ rows: values.length / columns, columns, values }));
  return {
    factors: { W, H, gram },
    weights: { citations, citers },
    fittedOn: fittedOn[0],
    openings: unpackOpenings(stems, ends),
  };
}
