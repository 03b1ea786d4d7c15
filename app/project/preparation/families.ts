import type { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { findFamilies } from '../../corpus/patents/families.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { FAMILY_EVIDENCE } from '../../protocol/families.ts';
import type { Task } from '../../protocol/progress.ts';
import { readPatentOutlines } from '../../store/families/families.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';

/** Joins the rows of each family in `groups`. Returns `Relations.evidence`. */
export async function joinFamilies(
  project: Project,
  documents: Int32Array,
  groups: DisjointSets,
  task: Task,
): Promise<Uint8Array> {
  const patents = readPatentOutlines(project);
  const rows = patents.map(({ id }) => id).map(rowFinder(documents));
  const steps = findFamilies(patents, (index) => readBody(project, patents[index].id).text);
  let step = steps.next();
  for (; !step.done; step = steps.next()) await task.step({ stage: 'Finding families' });
  const { roots, inferred } = step.value;
  roots.forEach((root, index) => groups.join(rows[root], rows[index]));
  const evidence = new Uint8Array(documents.length);
  for (const [root, reason] of inferred)
    evidence[groups.find(rows[root])] = FAMILY_EVIDENCE.indexOf(reason) + 1;
  return evidence;
}
