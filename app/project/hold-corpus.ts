import { setTimeout } from 'node:timers/promises';
import type { Task } from '../protocol/progress.ts';
import { type Access, tryLockCorpus } from '../store/corpus-lock.ts';
import { isPrepared } from '../store/documents/overview.ts';
import type { Project } from '../store/project.ts';
import { mayNeedScrubbing } from '../store/importing/removal.ts';
import { rewriteFile } from '../store/rewrite-file.ts';
import { drive } from '../analysis/steps.ts';
import { placeNewDocuments } from './placing/update.ts';
import { hasUnfinishedImport } from '../store/importing/unfinished.ts';

const ASK_EVERY_MS = 100;

const WAITING: Record<Access, string> = {
  read: 'Waiting for an import or removal to finish',
  change: 'Waiting for another job on this project to finish',
};

async function lockCorpus(project: Project, access: Access, task: Task): Promise<Disposable> {
  for (;;) {
    const lock = tryLockCorpus(project.path, access);
    if (lock) return lock;
    await task.step({ stage: WAITING[access] });
    await setTimeout(ASK_EVERY_MS);
  }
}

async function finishScrubbing(project: Project, task: Task): Promise<void> {
  if (!mayNeedScrubbing(project)) return;
  await task.step({ stage: 'Erasing removed documents from the file' });
  await rewriteFile(project);
}

/** No other job, in any process, runs beside `work`, which must leave the corpus prepared. */
export async function changingCorpus<Value>(
  project: Project,
  task: Task,
  work: () => Promise<Value>,
): Promise<Value> {
  using _lock = await lockCorpus(project, 'change', task);
  await finishScrubbing(project, task);
  return await work();
}

/** Only for the holder of the corpus. Finishes what a stopped import or removal left. */
export async function finishPreparing(project: Project, task: Task): Promise<void> {
  if (isPrepared(project)) return finishPlacing(project, task);
  await (await import('./attachments/read-files.ts')).readFiles(project, task);
  await (await import('./preparation/prepare.ts')).prepareCorpus(project, task);
  await drive(placeNewDocuments(project, { corpusChanged: true }), task);
}

/** An import may have been stopped after it had prepared the corpus. */
async function finishPlacing(project: Project, task: Task): Promise<void> {
  if (hasUnfinishedImport(project)) await drive(placeNewDocuments(project), task);
}

/** The corpus is prepared, and no process changes it until `work` has ended. */
export async function readingCorpus<Value>(
  project: Project,
  task: Task,
  work: () => Promise<Value>,
): Promise<Value> {
  for (;;) {
    {
      using _lock = await lockCorpus(project, 'read', task);
      if (isPrepared(project)) return await finishPlacing(project, task).then(work);
    }
    // Another reader may prepare it first and start a long job, which is no reason to wait.
    using lock = tryLockCorpus(project.path, 'change');
    if (lock) {
      await finishScrubbing(project, task);
      await finishPreparing(project, task);
    } else await setTimeout(ASK_EVERY_MS * Math.random());
  }
}
