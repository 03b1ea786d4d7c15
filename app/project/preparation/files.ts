// Which attached files the models read, and how much each counts.

import { hash } from 'node:crypto';
import { commonFrom } from '../../corpus/cleaning/repeats.ts';
import type { AttachedTerms, FileTerms } from '../../corpus/text/file-terms.ts';
import type { TermCounter } from '../../corpus/text/vocabulary.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { emptySparse, fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Task } from '../../protocol/progress.ts';
import { type CarriedFile, readCarriedFiles, readFileOpening } from '../../store/preparation/files.ts';
import type { Project } from '../../store/project.ts';
import type { Outline } from './outline.ts';
import type { PassRunner } from './pass-runner.ts';

export interface PreparedFiles {
  /** Column to the store's file id. */
  ids: Int32Array;
  /** documents × files: how strongly each file ties those that carry it. */
  carried: SparseMatrix;
}

interface Candidate extends Omit<CarriedFile, 'documents'> {
  rows: number[];
  /** With the share of it that is no numbers. Absent where it has no text, or no message carries it. */
  words?: AttachedTerms;
}

/** About 80 pages, by which a file has said what it is about. */
const COUNTED_CHARACTERS = 200_000;
const FOOTER_CHARACTERS = 1500;
const LOGO_BYTES = 100_000;
const PICTURE = /^(?:png|jpe?g|gif|bmp|tiff?|webp|svg|[ew]mf|ico)$/;
/** A file in more threads than this says less about each, in proportion. */
const FULL_THREADS = 10;
/** One in more than this is stationery. */
const MASS_THREADS = 100;

/** Reads each file once. `termsOf` gives what one message's files add to it. */
export async function prepareFiles(
  project: Project,
  outline: Outline,
  { counter, runner, task }: { counter: TermCounter; runner: PassRunner; task: Task },
): Promise<PreparedFiles & { termsOf: (row: number) => AttachedTerms[] }> {
  const rowOf = rowFinder(outline.documents);
  const candidates = readCarriedFiles(project)
    .filter((file) => !isDecoration(file))
    .map((file): Candidate => ({ ...file, rows: (JSON.parse(file.documents) as number[]).map(rowOf) }));
  const count = outline.documents.length;
  if (candidates.length === 0)
    return { ids: new Int32Array(), carried: emptySparse(count, 0), termsOf: () => [] };

  // A loose file's words are its document's own already.
  const { isMail } = outline;
  const worded = candidates.filter(
    ({ characters, rows }) => characters > 0 && rows.some((row) => isMail[row] === 1),
  );
  const texts = worded.values().map(({ id }) => ({ text: readFileOpening(project, id, COUNTED_CHARACTERS) }));
  let done = 0;
  for await (const { bags, letterShares } of runner.run('countFiles', texts)) {
    counter
      .readFiles(bags)
      .forEach((terms, at) => (worded[done++].words = { ...terms, share: letterShares[at] }));
    await task.step({ stage: 'Counting the words of attachments', done, total: worded.length });
  }

  const weights = weighByThreads(candidates, outline);
  const files = candidates.flatMap((file) => {
    const weight = weights.get(file) ?? 0;
    return weight > 0 && (file.words ?? file.rows.length > 1) ? { ...file, weight } : [];
  });
  const carried = fromEntries(
    count,
    files.length,
    files.flatMap(({ rows }) => rows),
    files.flatMap(({ rows }, column) => rows.map(() => column)),
    files.flatMap(({ rows, weight }) => rows.map(() => weight)),
  );
  const termsOf = (row: number): AttachedTerms[] =>
    Array.from(carried.indices.subarray(carried.offsets[row], carried.offsets[row + 1])).flatMap((column) => {
      const { words, weight } = files[column];
      return words && isMail[row] === 1 ? { ...words, share: words.share * weight } : [];
    });
  return { ids: Int32Array.from(files, ({ id }) => id), carried, termsOf };
}

/** These say who wrote a message, which its headers do already. */
function isDecoration({ type, bytes, characters }: CarriedFile): boolean {
  return type === 'vcf' || bytes === 0 || (PICTURE.test(type) && characters === 0 && bytes < LOGO_BYTES);
}

function isShort({ characters, bytes }: Candidate): boolean {
  return characters > 0 ? characters < FOOTER_CHARACTERS : bytes < LOGO_BYTES;
}

function wordingOf({ terms }: FileTerms): string {
  return hash('sha1', terms.toSorted());
}

function weighByThreads(files: Candidate[], { groups, isMail }: Outline): Map<Candidate, number> {
  const footerFrom = 2 * commonFrom(isMail.reduce((sum, mail) => sum + mail, 0));
  // Footers that differ only in a link or a date are one footer.
  const alike = Map.groupBy(files, (file) => (file.words && isShort(file) ? wordingOf(file.words) : file.id));
  return new Map(
    [...alike.values()].flatMap((copies) => {
      const threads = new Set(copies.flatMap(({ rows }) => rows.map((row) => groups[row]))).size;
      const isStationery = isShort(copies[0]) ? threads >= footerFrom : threads > MASS_THREADS;
      return copies.map((file) => [file, isStationery ? 0 : Math.min(1, FULL_THREADS / threads)] as const);
    }),
  );
}
