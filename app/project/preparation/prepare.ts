import type { Task } from '../../protocol/progress.ts';
import type { StoredArray } from '../../store/arrays.ts';
import { refreshLooseTexts } from '../../store/importing/loose-files.ts';
import { savePreparation } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { outlineCorpus } from './outline.ts';
import { hashOf, type PreparedArrays } from './stored.ts';
import { prepareText } from './text.ts';

/** Works out people, threads, citations, cleaning and terms, and then marks the corpus as prepared. `anew` builds on nothing earlier. */
export async function prepareCorpus(project: Project, task: Task, { anew = false } = {}): Promise<void> {
  refreshLooseTexts(project);
  const outline = await outlineCorpus(project, task, { anew });
  const { documents, dates, groups, parents, participation, citations, tally } = outline;
  const text = await prepareText(project, outline, task, { anew });
  const { terms, words, entryColumns, countSegments, digests, settings, files } = text;

  const arrays = {
    ...{ documents, dates, groups, parents, terms, words },
    ...{
      citationOffsets: citations.offsets,
      citationIndices: citations.indices,
      citationValues: citations.values,
    },
    ...{ partyOffsets: participation.offsets, parties: participation.parties, roles: participation.roles },
  };
  const { offsets: fileOffsets, indices: fileIndices, values: fileWeights } = files.carried;
  const carried = files.ids.length > 0 && { fileOffsets, fileIndices, fileWeights };
  // The ids of files, words and segments follow the order in which they came, and change no result.
  const hash = hashOf(Object.values<StoredArray>({ ...arrays, digests, ...carried }));
  const stored = { ...arrays, entryColumns, countSegments } satisfies PreparedArrays;

  await task.step({ stage: 'Saving' });
  project.write([], () => {
    savePreparation(
      project,
      { hash, ...tally, details: settings },
      carried ? { ...stored, ...carried, files: files.ids } : stored,
    );
    text.finish();
  });
}
