import { Blocks } from '../../corpus/blocks.ts';
import { type Lists, ListsBuilder, markedRows, noLists, resized, spliceLists } from '../../corpus/columns.ts';
import { type Envelopes, KINDS } from '../../corpus/envelopes.ts';
import { NO_ROW } from '../../corpus/keys.ts';
import { familyKeysOf, findFamilies } from '../../corpus/patents/families.ts';
import { FAMILY_EVIDENCE } from '../../protocol/families.ts';
import type { Task } from '../../protocol/progress.ts';
import { type PatentOutline, readPatentOutlines } from '../../store/families/families.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';

const STEP = { stage: 'Finding families' };
const PATENT = KINDS.indexOf('patent');

/** By row. */
export interface FamilyState {
  /** The lowest row of its family, or `NO_ROW`. */
  roots: Int32Array;
  /** As `Relations.evidence`. */
  evidence: Uint8Array;
  blockKeys: Lists<Int32Array>;
  /** While the sources name every family, nothing else makes a block, and no abstract is read. */
  allNamed: boolean;
}

const NO_FAMILIES: FamilyState = {
  roots: new Int32Array(),
  evidence: new Uint8Array(),
  blockKeys: noLists(Int32Array),
  allNamed: true,
};

/** Works out the families that the `changed` rows could join or have left, and takes the rest from `earlier`. */
export async function updateFamilies(
  project: Project,
  { documents, kinds, changed }: Pick<Envelopes, 'documents' | 'kinds'> & { changed: Uint8Array },
  task: Task,
  earlier = NO_FAMILIES,
): Promise<FamilyState> {
  if (!kinds.includes(PATENT)) return NO_FAMILIES;
  const read = (rows: Int32Array): PatentOutline[] =>
    readPatentOutlines(
      project,
      rows.filter((row) => kinds[row] === PATENT).map((row) => documents[row]),
    );
  let rows = markedRows(changed.map((mark, row) => mark | Number(row >= earlier.roots.length)));
  let patents = read(rows);
  const allNamed = earlier.allNamed && patents.every(({ family }) => family);
  if (allNamed !== earlier.allNamed && rows.length < documents.length) {
    rows = Int32Array.from(documents.keys());
    patents = read(rows);
  }

  const fresh = new ListsBuilder(Int32Array);
  let done = 0;
  for (const row of rows) {
    if (kinds[row] === PATENT) {
      const abstract = allNamed ? undefined : readBody(project, documents[row]).text;
      for (const key of familyKeysOf(patents[done++], abstract)) fresh.push(key);
      await task.step(STEP);
    }
    fresh.endRow();
  }
  const blockKeys = spliceLists(earlier.blockKeys, fresh.buildLists(), rows);
  const blocks = new Blocks(blockKeys);
  const { offsets, values } = earlier.blockKeys;
  for (const row of rows) {
    blocks.touch(row);
    if (row < earlier.roots.length)
      for (const key of values.subarray(offsets[row], offsets[row + 1])) blocks.touchKey(key);
  }

  const [roots, evidence] = [
    resized(earlier.roots, documents.length),
    resized(earlier.evidence, documents.length),
  ];
  const taken = blocks.take();
  for (const row of taken) [roots[row], evidence[row]] = [NO_ROW, 0];
  const related = blocks.withCompany(taken);
  const steps = findFamilies(read(related), (index) => readBody(project, documents[related[index]]).text);
  let step = steps.next();
  for (; !step.done; step = steps.next()) await task.step(STEP);
  step.value.roots.forEach((root, index) => (roots[related[index]] = related[root]));
  for (const [root, reason] of step.value.inferred)
    evidence[related[root]] = FAMILY_EVIDENCE.indexOf(reason) + 1;
  return { roots, evidence, blockKeys, allNamed };
}
