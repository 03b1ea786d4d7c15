import type { Steps } from '../../analysis/steps.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { NewDocuments } from '../../protocol/clusters.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import {
  dropFormerMembers,
  dropUnplaced,
  listCurrentRuns,
  listWaiting,
  savePlacements,
} from '../../store/placing/placements.ts';
import type { Project } from '../../store/project.ts';
import { createPlacer } from './place.ts';

/** Each is committed by itself, and the next sees it. */
const BLOCK = 20_000;

/**
 * Gives every member of an analysis that came after its current run a place in that. After a change to the corpus,
 * those that fitted nothing are tried again, as they may have gained text or links. Counts the others in the whole
 * project's run, and gives null where that has none.
 */
export function* placeNewDocuments(
  project: Project,
  { corpusChanged = false } = {},
): Steps<NewDocuments | null> {
  dropFormerMembers(project);
  let counted: NewDocuments | null = null;
  for (const { analysis, run } of listCurrentRuns(project)) {
    const untried = new Set(listWaiting(project, run, analysis));
    if (corpusChanged) dropUnplaced(project, run);
    const waiting = listWaiting(project, run, analysis);
    const tally = { placed: 0, unplaced: 0 };
    let place: ReturnType<typeof createPlacer> | undefined;
    for (let done = 0; done < waiting.length; done += BLOCK) {
      yield { stage: 'Placing new documents', done, total: waiting.length };
      place ??= createPlacer(project, run);
      const placements = place(waiting.subarray(done, done + BLOCK));
      savePlacements(project, run, placements);
      for (const { document, cluster } of placements)
        if (untried.has(document)) tally[cluster === UNASSIGNED ? 'unplaced' : 'placed']++;
    }
    if (analysis === WHOLE_PROJECT) counted = tally;
  }
  return counted;
}
