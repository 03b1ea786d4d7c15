import { createIdResolver } from '../../corpus/links.ts';
import { emptySparse, fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import { readFormerKeys } from '../../store/importing/corrections.ts';
import { hasLinks, readAliases, readKeys, readLinks } from '../../store/preparation/outline.ts';
import type { Project } from '../../store/project.ts';

export function resolveCitations(project: Project, rows: number): LinkTally & { citations: SparseMatrix } {
  if (!hasLinks(project)) return { citations: emptySparse(rows, rows), links: 0, outsideLinks: 0 };
  // A digest changes when its document is corrected, but any other former id was simply wrong.
  const former = readFormerKeys(project).flatMap(({ key, present, isDigest }) =>
    isDigest ? { alias: key, key: present } : [],
  );
  const resolve = createIdResolver(readKeys(project), [...readAliases(project), ...former]);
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
  const citations = fromEntries(rows, rows, sources, targets, weights);
  // One citation may have been spelled in two ways, and then its weights are averaged rather than added.
  if (citations.values.length < sources.length) {
    const spellings = fromEntries(rows, rows, sources, targets).values;
    spellings.forEach((count, at) => (citations.values[at] /= count));
  }
  return { citations, links: citations.values.length, outsideLinks };
}
