import { hasText } from '../../analysis/clustering/data.ts';
import { drive } from '../../analysis/steps.ts';
import { CLUES } from '../../analysis/suggestion/evidence.ts';
import { dataOf, type Material } from '../../analysis/suggestion/hold-out.ts';
import { arrange, type Basis, type Knowledge, learn, type Learnt } from '../../analysis/suggestion/learn.ts';
import { type Shelf, shelve } from '../../analysis/suggestion/shelf.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { rowFinder } from '../../protocol/map.ts';
import type { Task } from '../../protocol/progress.ts';
import { readKeys } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { type LearntArrays, loadLearnt, saveLearnt } from '../../store/suggestion/suggestion.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { VERSION } from '../version.ts';

const AREAS = ['corpus', 'words', 'people'] as const;

export function revisionOfLibrary(project: Project): string {
  const revisions = project.revisions();
  return AREAS.map((area) => revisions[area] ?? 0).join();
}

/** The corpus, ready to be searched by example. It stays in memory until the corpus changes. */
export class Library {
  readonly project: Project;
  readonly corpus: Corpus;
  readonly shelf: Shelf;
  /** Row to the input's own id. */
  readonly keys: string[];
  /** −1 for a document that it does not hold. */
  readonly rowOf: (document: number) => number;
  readonly revision: string;
  readonly #stamp: string;
  readonly #fitted: Partial<Record<Basis, Knowledge>> = {};

  static of(project: Project): Library {
    return project.cached('library', AREAS, null, () => project.read(() => new Library(project)));
  }

  private constructor(project: Project) {
    this.project = project;
    this.revision = revisionOfLibrary(project);
    this.corpus = loadCorpus(project);
    this.shelf = shelve(this.corpus);
    this.keys = readKeys(project).map(({ key }) => key);
    this.rowOf = rowFinder(this.corpus.documents);
    this.#stamp = [VERSION, this.corpus.hash, ...Object.keys(CLUES)].join();
  }

  /** The rows of a document's thread or family, its own included. */
  groupOf(row: number): number[] {
    const { groups } = this.corpus;
    const rows: number[] = [];
    for (let at = groups.indexOf(groups[row]); at >= 0; at = groups.indexOf(groups[row], at + 1))
      rows.push(at);
    return rows;
  }

  material(): Material {
    const material = { shelf: this.shelf, incidence: this.corpus.hypergraph().incidence };
    if (hasText(dataOf(material))) return material;
    throw new SkeinError(
      'input',
      'The documents have no words that tell them apart, so none can be suggested.',
    );
  }

  /** Undefined until some process has fitted it to the corpus as it now is. */
  fitted(basis: Basis): Knowledge | undefined {
    return (this.#fitted[basis] ??= this.#load(basis));
  }

  /** Fits and saves it, unless the project already holds it. */
  async fit(basis: Basis, task: Task): Promise<Knowledge> {
    const known = this.fitted(basis);
    if (known) return known;
    const learnt = await drive(learn(this.material(), basis, 0), task);
    saveLearnt(this.project, basis, this.#stamp, toArrays(learnt));
    return (this.#fitted[basis] = arrange(learnt));
  }

  #load(basis: Basis): Knowledge | undefined {
    const stored = loadLearnt(this.project, basis, this.#stamp);
    return stored && arrange(fromArrays(stored));
  }
}

function toArrays({ factors: { W, H, gram }, weights, fittedOn }: Learnt): LearntArrays {
  return { W: W.values, H: H.values, gram, ...weights, fittedOn: Int32Array.of(fittedOn) };
}

function fromArrays({ gram, citations, citers, fittedOn, ...stored }: LearntArrays): Learnt {
  const columns = Math.sqrt(gram.length);
  const [W, H] = [stored.W, stored.H].map((values) => ({ rows: values.length / columns, columns, values }));
  return { factors: { W, H, gram }, weights: { citations, citers }, fittedOn: fittedOn[0] };
}
