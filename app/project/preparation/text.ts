import { surveyWording, type Wording } from '../../corpus/text/lexicon.ts';
import { chooseVocabulary, type Vocabulary } from '../../corpus/text/vocabulary.ts';
import type { Task } from '../../protocol/progress.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import { deleteUnusedCounts } from '../../store/preparation/segments.ts';
import type { Project } from '../../store/project.ts';
import { updateCounts } from './counting.ts';
import { type PreparedFiles, prepareFiles } from './files.ts';
import type { Outline } from './outline.ts';
import { PassRunner } from './pass-runner.ts';
import { commonIn, updateShingles } from './repeats.ts';
import { TextSegments } from './segments.ts';

/** What it takes to read another text as the corpus was read. */
export interface TextSettings {
  wording: Wording;
  subjectTags: string[];
}

export interface PreparedText extends Vocabulary {
  settings: TextSettings;
  /** By row: the segment that holds its counts, and a hash of them. */
  countSegments: Int32Array;
  digests: Int32Array;
  files: PreparedFiles;
  /** For the transaction that saves the preparation, once its arrays are in. */
  finish: () => void;
}

const SURVEY = { documents: 300, characters: 2000 };

/** Finds what repeats, cleans and counts. It reads only the texts whose result may differ from the stored one. */
export async function prepareText(
  project: Project,
  outline: Outline,
  task: Task,
  { anew = false } = {},
): Promise<PreparedText> {
  const { documents, subjectTags } = outline;
  await using runner = new PassRunner(project);
  const wording = surveyWording(sampleTexts(project, documents), outline.kinds);
  const segments = new TextSegments(project, documents, wording, anew);
  const context = { outline, segments, runner, task };
  const shingles = await updateShingles(context);
  const files = await prepareFiles(context);
  const { latest, digests } = await updateCounts(context, shingles, files);

  await task.step({ stage: 'Choosing terms' });
  const parts = latest
    .used()
    .values()
    .map((number) => ({
      ...segments.load('counts', number, ['offsets', 'entries', 'steps']),
      rows: latest.rowsIn(number),
    }));
  return {
    ...chooseVocabulary(segments.dictionary, parts, documents.length),
    ...{ settings: { wording, subjectTags }, countSegments: latest.segments, digests, files },
    finish() {
      segments.finish(commonIn(outline));
      segments.deleteUnused('shingles', shingles.latest.used());
      segments.deleteUnused('file terms', files.segments);
      deleteUnusedCounts(project);
    },
  };
}

function sampleTexts(project: Project, documents: Int32Array): string[] {
  const stride = Math.ceil(documents.length / SURVEY.documents);
  return Array.from(
    documents.filter((_, row) => row % stride === 0),
    (id) => {
      const { title, text } = readBody(project, id);
      return `${title}\n${text}`.slice(0, SURVEY.characters);
    },
  );
}
