// An import adds to earlier documents too, and changes the words, threads and people of all of them. So that a
// run can still be repeated, what it read is set aside before the corpus changes.

import { copyArrays, hasArrays, loadArrays, saveArrays } from '../arrays.ts';
import { type Inference, readIdentities, saveIdentities } from '../people/identities.ts';
import { type Affiliations, readClasses, readMailboxes } from './affiliations.ts';
import { type Preparation, PREPARED_ARRAYS, readPreparation, replacePreparation } from './preparation.ts';
import type { Project } from '../project.ts';

/** With the prepared arrays, all that clustering reads apart from the analyst's edits. */
interface EarlierCorpus extends Affiliations {
  preparation: Preparation<unknown>;
  identities: Inference[];
}

/** The number of the last run that was made on it follows. */
const OWNER = 'corpus until run ';

/** By hash, so that imports that change no document, such as labels, share one copy. */
function arraysOf({ hash }: Preparation<unknown>): string {
  return `preparation ${hash}`;
}

function ownerFor(project: Project, run: number): string | undefined {
  return project.value(
    `SELECT owner FROM arrays WHERE owner GLOB @prefix || '*' AND CAST(replace(owner, @prefix, '') AS INTEGER) >= @run
     ORDER BY length(owner), owner LIMIT 1`,
    { prefix: OWNER, run },
  );
}

/** Does nothing unless a run was made since the last time. */
export function keepCorpusOfRuns(project: Project): void {
  project.write([], () => {
    const run = project.value<number>('SELECT id FROM runs ORDER BY id DESC LIMIT 1');
    if (run === undefined || ownerFor(project, run)) return;
    const preparation = readPreparation(project);
    if (!preparation) return;
    if (!hasArrays(project, arraysOf(preparation)))
      copyArrays(project, PREPARED_ARRAYS, arraysOf(preparation));
    const corpus: EarlierCorpus = {
      preparation,
      identities: readIdentities(project),
      mailboxes: readMailboxes(project),
      classes: readClasses(project),
    };
    saveArrays(project, `${OWNER}${run}`, { json: [JSON.stringify(corpus)] });
  });
}

export function deleteCorporaHolding(project: Project, documents: Set<number>): void {
  for (const owner of project.column<string>(
    `SELECT DISTINCT owner FROM arrays WHERE owner GLOB ? || '*'`,
    OWNER,
  )) {
    const [json] = loadArrays<{ json: string[] }>(project, owner)?.json ?? [];
    const prepared = arraysOf((JSON.parse(json) as EarlierCorpus).preparation);
    const held = loadArrays<{ documents: Int32Array }>(project, prepared, ['documents'])?.documents;
    // Its arrays may have gone already, with another corpus that shared them.
    if (held?.some((document) => documents.has(document)) ?? true)
      project.run('DELETE FROM arrays WHERE owner IN (?, ?)', owner, prepared);
  }
}

/** Only for a transaction that is rolled back. Undefined where nothing was kept for the run. */
export function restoreCorpusOf(project: Project, run: number): Affiliations | undefined {
  const owner = ownerFor(project, run);
  const kept = owner && loadArrays<{ json: string[] }>(project, owner);
  if (!kept) return undefined;
  const { preparation, identities, ...affiliations } = JSON.parse(kept.json[0]) as EarlierCorpus;
  project.write(['corpus', 'people'], () => {
    replacePreparation(project, preparation);
    copyArrays(project, arraysOf(preparation), PREPARED_ARRAYS);
    // A spelling goes when its documents are corrected.
    for (const { party } of identities)
      project.run(`INSERT OR IGNORE INTO parties VALUES (@party, '', 'party ' || @party)`, { party });
    saveIdentities(project, identities);
  });
  return affiliations;
}
