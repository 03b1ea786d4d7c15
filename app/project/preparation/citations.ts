import { createIdResolver } from '../../corpus/links.ts';
import { fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import { readFormerKeys } from '../../store/importing/corrections.ts';
import { readAliases, readLinks } from '../../store/preparation/outline.ts';
import type { Project } from '../../store/project.ts';

/** `keys` has the input's own id for each row. */
export function resolveCitations(project: Project, keys: string[]): LinkTally & { citations: SparseMatrix } {
  // A digest changes when its document is corrected, but any other former id was simply wrong.
  const former = readFormerKeys(project).flatMap(({ key, present, isDigest }) =>
    isDigest ? { alias: key, key: present } : [],
  );
  const resolve = createIdResolver(keys, [...readAliases(project), ...former]);
  const [sources, targets, weights]: number[][] = [[], [], []];
  let outsideLinks = 0;
  for (const link of readLinks(project)) {
    const [source, target] = [resolve(link.source), resolve(link.target)];
    if (source === undefined || target === undefined) outsideLinks++;
    else if (source !== target) {
      sources.push(source);
      targets.push(target);
      weights.push(link.weight);
    }
  }
  const citations = fromEntries(keys.length, keys.length, sources, targets, weights);
  // One citation may have been spelled in two ways, and then its weights are averaged rather than added.
  if (citations.values.length < sources.length) {
    const spellings = fromEntries(keys.length, keys.length, sources, targets).values;
    spellings.forEach((count, at) => (citations.values[at] /= count));
  }
  return { citations, links: citations.values.length, outsideLinks };
}
