import { FileReaders } from '../../corpus/attachments/file-readers.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { filePageMethods } from '../../protocol/file-pages.ts';
import { describeFile } from '../../store/attachments/extractions.ts';
import type { Handlers } from '../context.ts';
import { FileContents } from './content.ts';

const PROCESSES = 2;
/** Long enough to turn a page without starting a process anew. */
const KEEP_IDLE_MS = 20_000;

let shared: { readers: FileReaders; calls: number; idle?: NodeJS.Timeout } | undefined;

async function withReaders<Value>(work: (readers: FileReaders) => Promise<Value>): Promise<Value> {
  const kept = (shared ??= { readers: new FileReaders(PROCESSES), calls: 0 });
  clearTimeout(kept.idle);
  kept.calls++;
  try {
    return await work(kept.readers);
  } finally {
    if (--kept.calls === 0)
      kept.idle = setTimeout(() => {
        shared = undefined;
        void kept.readers[Symbol.asyncDispose]();
      }, KEEP_IDLE_MS).unref();
  }
}

export const filePageHandlers: Handlers<typeof filePageMethods> = {
  'files.drawPage': (project, { file, page, width }) =>
    withReaders(async (readers) => {
      const type = describeFile(project, file)?.type ?? '';
      const bytes = await new FileContents(project, readers).read(file);
      const answer = await readers.call('draw', { type, bytes, page, width });
      if ('reason' in answer) throw new SkeinError('input', `This page cannot be shown. ${answer.reason}`);
      return answer.value;
    }),
};
