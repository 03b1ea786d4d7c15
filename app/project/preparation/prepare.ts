import type { Task } from '../../protocol/progress.ts';
import type { StoredArray } from '../../store/arrays.ts';
import { refreshLooseTexts } from '../../store/importing/loose-files.ts';
import { savePreparation } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { outlineCorpus, saveOutline } from './outline.ts';
import { hashOf, type PreparedArrays } from './stored.ts';
import { prepareText } from './text.ts';

/** Works out people, threads, citations, cleaning and terms from the whole corpus, and commits them together. */
export async function prepareCorpus(project: Project, task: Task, { anew = false } = {}): Promise<void> {
  refreshLooseTexts(project);
  const outline = await outlineCorpus(project, task, { anew });
  const { documents, dates, groups, parents, participation, citations, tally } = outline;
  const { counts, terms, words, spans, settings, files } = await prepareText(project, outline, task);

  const arrays = {
    ...{ documents, dates, groups, parents, terms, words },
    ...{ countOffsets: counts.offsets, countIndices: counts.indices, countValues: counts.values },
    ...{
      citationOffsets: citations.offsets,
      citationIndices: citations.indices,
      citationValues: citations.values,
    },
    ...{ partyOffsets: participation.offsets, parties: participation.parties, roles: participation.roles },
  } satisfies PreparedArrays;
  const { offsets: fileOffsets, indices: fileIndices, values: fileWeights } = files.carried;
  const carried = files.ids.length > 0 && { fileOffsets, fileIndices, fileWeights };
  // The files' ids follow the order in which reading finished, and change no result.
  const hash = hashOf(Object.values<StoredArray>({ ...arrays, ...carried }));

  await task.step({ stage: 'Saving' });
  project.write([], () => {
    savePreparation(
      project,
      { hash, ...tally, details: settings },
      { documents, spans },
      carried ? { ...arrays, ...carried, files: files.ids } : arrays,
    );
    saveOutline(project, outline);
  });
}
