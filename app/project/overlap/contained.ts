import { findContainers } from '../../corpus/overlap/contained.ts';
import { keep, maskOf } from '../../numeric/sorted-sets.ts';
import { loadPairs, type Pairs, readThread, threadsSharedBy } from '../../store/overlap/overlap.ts';
import type { Project } from '../../store/project.ts';
import { listSetAside } from '../../store/set-aside/rules.ts';
import { allDocuments } from '../../store/documents/by-document.ts';
import { readPairs } from './pairs.ts';

/** For a list with more than this share of the corpus, all threads are compared, and the outcome is stored. */
const MOST_COMPARED_ALONE = 1 / 4;

/** At least those within the threads that hold two of `listed`. */
function pairsAmong(project: Project, listed: Int32Array): Pairs {
  if (listed.length > MOST_COMPARED_ALONE * allDocuments(project).length)
    return readPairs(project, 'contained');
  const stored = loadPairs(project, 'contained');
  if (stored) return stored;
  const known = project.shared.cached(
    'containers by thread',
    ['corpus'],
    null,
    () => new Map<number, number[][]>(),
  );
  const pairs = threadsSharedBy(project, listed).flatMap((thread) => {
    const found =
      known.get(thread[0]) ??
      [...findContainers(readThread(project, thread))].flatMap(([id, others]) =>
        others.map((other) => [id, other]),
      );
    known.set(thread[0], found);
    return found;
  });
  return {
    documents: Int32Array.from(pairs, ([id]) => id),
    others: Int32Array.from(pairs, ([, other]) => other),
  };
}

/** From each of `listed`, a sorted set, that another of them contains to the latest such. One that is set aside contains nothing. */
export function containedAmong(project: Project, listed: Int32Array): Map<number, number> {
  const { documents, others } = pairsAmong(project, listed);
  const [isListed, isSetAside] = [maskOf(listed), maskOf(listSetAside(project))];
  const found = new Map<number, number>();
  documents.forEach((document, at) => {
    const container = others[at];
    if (
      isListed[document] === 1 &&
      isListed[container] === 1 &&
      isSetAside[container] !== 1 &&
      !found.has(document)
    )
      found.set(document, container);
  });
  return found;
}

/** Those that any message of the project contains, unless it is set aside. */
export function listContained(project: Project): Int32Array {
  const { documents, others } = readPairs(project, 'contained');
  const isSetAside = maskOf(listSetAside(project));
  return keep(documents, (_, at) => isSetAside[others[at]] !== 1);
}
