import type { CitationDirection } from '../../protocol/landscape.ts';
import type { Patent } from './patents.ts';

export interface Branch {
  patent: Patent;
  children: Branch[];
}

/** Breadth first, so that a patent that several paths reach is followed once, where it is nearest. Oldest first. */
export function growTree(root: Patent, direction: CitationDirection, depth: number): Branch[] {
  const top: Branch = { patent: root, children: [] };
  const followed = new Set<Patent>();
  let level = [top];
  for (let step = 0; step < depth && level.length > 0; step++) {
    for (const branch of level) {
      if (followed.has(branch.patent)) continue;
      followed.add(branch.patent);
      branch.children = branch.patent[direction]
        .toSorted((a, b) => (a.year ?? Number.MAX_VALUE) - (b.year ?? Number.MAX_VALUE))
        .map((patent) => ({ patent, children: [] }));
    }
    level = level.flatMap(({ children }) => children);
  }
  return top.children;
}

/** All generations, without the root. */
export function reachFrom(root: Patent, direction: CitationDirection): Patent[] {
  const reached = new Set([root]);
  for (const patent of reached) for (const next of patent[direction]) reached.add(next);
  return [...reached].slice(1);
}
