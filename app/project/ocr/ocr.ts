import { FileReaders } from '../../corpus/attachments/file-readers.ts';
import { SkeinError, toFailure } from '../../protocol/errors.ts';
import type { OcrResult } from '../../protocol/ocr.ts';
import type { Task } from '../../protocol/progress.ts';
import { saveExtraction } from '../../store/attachments/extractions.ts';
import { tryLockCorpus } from '../../store/corpus-lock.ts';
import {
  listRecognisedFiles,
  listUntriedScans,
  saveRecognisedPage,
  type Scan,
  takeRecognisedFile,
} from '../../store/ocr/scans.ts';
import { keepCorpusOfRuns } from '../../store/preparation/earlier-corpora.ts';
import { outdatePreparation } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { updateIndex } from '../../store/search/indexing.ts';
import { FileContents } from '../attachments/content.ts';
import { inParallel } from '../attachments/in-parallel.ts';
import type { JobContext } from '../context.ts';
import { changingCorpus, finishPreparing, readingCorpus } from '../hold-corpus.ts';
import { withRecognisedPages } from './merge.ts';

/** It may take hours, so pages are gathered apart from the corpus, which stays in use, and join it at the end. */
export async function ocr({ project, task }: JobContext): Promise<OcrResult> {
  const pages = await readingCorpus(project, task, () => recogniseScans(project, task)).catch(
    (error: unknown) => {
      if (toFailure(error).code === 'cancelled') {
        // Whoever stops it still gets the files that are done, unless another job is using the corpus.
        using lock = tryLockCorpus(project.path, 'change');
        if (lock) takeInRecognisedFiles(project);
      }
      throw error;
    },
  );
  if (listRecognisedFiles(project).length === 0) return { files: 0, failed: 0, pages };
  return changingCorpus(project, task, async () => {
    const tally = takeInRecognisedFiles(project);
    await finishPreparing(project, task);
    return { ...tally, pages };
  });
}

/** Commits each page as it is done. Returns how many there were. */
async function recogniseScans(project: Project, task: Task): Promise<number> {
  const scans = listUntriedScans(project);
  await using readers = new FileReaders();
  const contents = new FileContents(project, readers);
  let last: { file: number; bytes: Promise<Uint8Array> } | undefined;

  const recognise = async ({ file, type, page }: Scan): Promise<void> => {
    if (last?.file !== file) last = { file, bytes: contents.read(file) };
    const answer = await last.bytes.then(
      (bytes) => readers.call('recognise', { type, bytes, page }),
      blameFile,
    );
    const result =
      'value' in answer ? { ...answer.value, fault: '' } : { text: '', confidence: 0, fault: answer.reason };
    project.write([], () => saveRecognisedPage(project, file, { page, ...result }));
  };
  await inParallel(scans, readers.size, recognise, (done) =>
    task.step({ stage: 'Reading scanned pages', done, total: scans.length }),
  );
  return scans.length;
}

/** One file that cannot be unpacked must not stop every later try. */
function blameFile(error: unknown): { reason: string } {
  if (error instanceof SkeinError && error.code === 'input') return { reason: error.message };
  throw error;
}

/** Only for the holder of the corpus, which it leaves to be prepared. */
function takeInRecognisedFiles(project: Project): Pick<OcrResult, 'files' | 'failed'> {
  const files = listRecognisedFiles(project);
  let failed = 0;
  if (files.length > 0)
    project.write(['corpus'], () => {
      keepCorpusOfRuns(project);
      outdatePreparation(project);
      for (const file of files) {
        const { before, pages } = takeRecognisedFile(project, file);
        saveExtraction(project, file, withRecognisedPages(before, pages));
        if (pages.some(({ fault }) => fault)) failed++;
      }
      updateIndex(project);
    });
  return { files: files.length, failed };
}
