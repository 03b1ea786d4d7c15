import { largest } from '../../numeric/dense.ts';
import { columnCounts, fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { TruthSource } from '../../protocol/evaluation.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { readClassSymbols } from '../../store/documents/classes.ts';
import type { Project } from '../../store/project.ts';
import { readLabels } from '../../store/prediction/targets.ts';

/** The known classes of those documents that have any. */
export interface Truth {
  source: TruthSource;
  /** Rows of the corpus. */
  rows: Int32Array;
  /** `rows` × classes */
  classes: SparseMatrix;
}

type Membership = [document: number, name: string];

const SOURCES = ['labels', 'classes'] as const;

/** A61B8/12 as its subclass A61B, its main group A61B8, and itself. */
const CLASS_LEVELS: ((symbol: string) => string)[] = [
  (symbol) => symbol.slice(0, 4),
  (symbol) => symbol.split('/')[0],
  (symbol) => symbol,
];

/** Undefined where nothing was `asked` for and the project has fewer than two classes of either kind. */
export function findTruth(project: Project, documents: Int32Array, asked?: TruthSource): Truth | undefined {
  const rowOf = rowFinder(documents);
  for (const source of asked ? [asked] : SOURCES) {
    const found = read(project, source);
    if (found.classes.columns > 1)
      return { source, rows: found.documents.map(rowOf), classes: found.classes };
  }
  if (!asked) return undefined;
  const noun = asked === 'labels' ? 'labels' : 'patent classes';
  throw new SkeinError('input', `The project has fewer than two ${noun} to score against.`);
}

/** Those that have two classes or more. */
export function listTruths(project: Project): TruthSource[] {
  return SOURCES.filter((source) => read(project, source).classes.columns > 1);
}

function read(project: Project, source: TruthSource): Classified {
  return source === 'labels' ? fromLabels(project) : fromClasses(project);
}

interface Classified {
  documents: Int32Array;
  classes: SparseMatrix;
}

/** A label such as `wind; solar` stands for two. */
export function splitLabel(label: string): string[] {
  return label.split(/[;|]/).flatMap((part) => part.trim() || []);
}

function fromLabels(project: Project): Classified {
  return classify(
    [...readLabels(project)].flatMap(([document, label]) =>
      splitLabel(label).map((part): Membership => [document, part]),
    ),
  );
}

/** At the broadest level where no class holds most patents: a search for one field puts them all in one subclass. */
function fromClasses(project: Project): Classified {
  const symbols = readClassSymbols(project);
  const levels = CLASS_LEVELS.map((shorten) =>
    classify(symbols.map(({ document, symbol }) => [document, shorten(symbol)])),
  );
  return (
    levels.find(({ classes }) => largest(columnCounts(classes)) <= classes.rows / 2) ??
    levels[levels.length - 1]
  );
}

function classify(memberships: Membership[]): Classified {
  const documents = Int32Array.from(new Set(memberships.map(([document]) => document))).sort();
  const names = new Map([...new Set(memberships.map(([, name]) => name))].map((name, at) => [name, at]));
  const rowOf = rowFinder(documents);
  const classes = fromEntries(
    documents.length,
    names.size,
    memberships.map(([document]) => rowOf(document)),
    memberships.map(([, name]) => names.get(name) ?? 0),
  );
  return { documents, classes };
}
