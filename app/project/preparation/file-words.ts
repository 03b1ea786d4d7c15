import type { AttachedTerms } from '../../corpus/text/file-terms.ts';
import { TermCounter } from '../../corpus/text/term-counter.ts';
import { readFileOpening } from '../../store/preparation/files.ts';
import { clearReworded, readReworded } from '../../store/preparation/segments.ts';
import type { FileSegment, TextContext } from './segments.ts';

/** Its share is that of the file which is no numbers. */
export type FileWords = AttachedTerms & { segment: number };

/** About 80 pages, by which a file has said what it is about. */
const COUNTED_CHARACTERS = 200_000;

/** By id, for these files and any that were counted earlier. It reads only those that are new or reworded. */
export async function updateFileWords(
  { segments, runner, task }: TextContext,
  wanted: number[],
): Promise<Map<number, FileWords>> {
  const { project } = segments;
  const words = new Map<number, FileWords>();
  const note = (segment: number, { files, letterShares, offsets, entries, weights }: FileSegment): void =>
    files.forEach((file, at) => {
      const [start, end] = [offsets[at], offsets[at + 1]];
      const terms = { entries: entries.subarray(start, end), weights: weights.subarray(start, end) };
      words.set(file, { ...terms, share: letterShares[at], segment });
    });
  const names = ['files', 'letterShares', 'offsets', 'entries', 'weights'] as const;
  for (const number of segments.list('file terms')) note(number, segments.load('file terms', number, names));

  const reworded = readReworded(project, 'file');
  const unread = Int32Array.from(wanted).filter((file) => !words.has(file) || reworded.has(file));
  const texts = unread.values().map((file) => ({ text: readFileOpening(project, file, COUNTED_CHARACTERS) }));
  const counter = new TermCounter(segments.dictionary);
  let done = 0;
  for await (const { bags, letterShares } of runner.run('countFiles', texts, unread.length)) {
    const summaries = counter.readFiles(bags);
    const offsets = new Int32Array(summaries.length + 1);
    summaries.forEach(({ length }, at) => (offsets[at + 1] = offsets[at] + length));
    const terms = summaries.flat();
    const segment = {
      files: unread.subarray(done, (done += summaries.length)),
      letterShares: Float32Array.from(letterShares),
      offsets,
      entries: Int32Array.from(terms, ([entry]) => entry),
      weights: Float32Array.from(terms, ([, weight]) => weight),
    };
    note(
      segments.save('file terms', segment, () => clearReworded(project, 'file', segment.files)),
      segment,
    );
    await task.step({ stage: 'Counting the words of attachments', done, total: unread.length });
  }
  return words;
}
