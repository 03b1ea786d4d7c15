// Which attached files the models read, and how much each counts.

import { hash } from 'node:crypto';
import type { Dictionary } from '../../corpus/text/dictionary.ts';
import type { AttachedTerms, FileTerms } from '../../corpus/text/file-terms.ts';
import { fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import { type CarriedFile, readCarriedFiles } from '../../store/preparation/files.ts';
import { type FileWords, updateFileWords } from './file-words.ts';
import type { Outline } from './outline.ts';
import { commonIn } from './repeats.ts';
import type { TextContext } from './segments.ts';

export interface PreparedFiles {
  /** Column to the store's file id. */
  ids: Int32Array;
  /** documents × files: how strongly each file ties those that carry it. */
  carried: SparseMatrix;
}

export interface CountedFiles extends PreparedFiles {
  /** What one message's files add to it. */
  termsOf: (row: number) => AttachedTerms[];
  /** Whole numbers that change whenever that does. */
  versionsOf: (row: number) => number[];
  /** Those that hold a file's latest words. */
  segments: Iterable<number>;
}

interface Candidate extends Omit<CarriedFile, 'documents'> {
  rows: number[];
  /** Absent where it has no text, or no message carries it. */
  words?: FileWords;
}

const FOOTER_CHARACTERS = 1500;
const LOGO_BYTES = 100_000;
const PICTURE = /^(?:png|jpe?g|gif|bmp|tiff?|webp|svg|[ew]mf|ico)$/;
/** A file in more threads than this says less about each, in proportion. */
const FULL_THREADS = 10;
/** One in more than this is stationery. */
const MASS_THREADS = 100;

export async function prepareFiles(context: TextContext): Promise<CountedFiles> {
  const { outline, segments } = context;
  const candidates = readCarriedFiles(segments.project)
    .filter((file) => !isDecoration(file))
    .map((file): Candidate => ({
      ...file,
      rows: (JSON.parse(file.documents) as number[]).map(segments.rowOf),
    }));

  // A loose file's words are its document's own already.
  const { isMail } = outline;
  const worded = candidates.filter(
    ({ characters, rows }) => characters > 0 && rows.some((row) => isMail[row] === 1),
  );
  const counted = await updateFileWords(
    context,
    worded.map(({ id }) => id),
  );
  for (const file of worded) file.words = counted.get(file.id);

  const weights = weighByThreads(candidates, outline, segments.dictionary);
  const files = candidates.flatMap((file) => {
    const weight = weights.get(file) ?? 0;
    return weight > 0 && (file.words ?? file.rows.length > 1) ? { ...file, weight } : [];
  });
  const carried = fromEntries(
    outline.documents.length,
    files.length,
    files.flatMap(({ rows }) => rows),
    files.flatMap(({ rows }, column) => rows.map(() => column)),
    files.flatMap(({ rows, weight }) => rows.map(() => weight)),
  );
  const collect =
    <Item>(itemsOf: (words: FileWords, file: (typeof files)[number]) => Item[]) =>
    (row: number): Item[] => {
      const [start, end] = [carried.offsets[row], carried.offsets[row + 1]];
      if (start === end || !isMail[row]) return [];
      return Array.from(carried.indices.subarray(start, end), (column) => files[column]).flatMap((file) =>
        file.words ? itemsOf(file.words, file) : [],
      );
    };
  return {
    ids: Int32Array.from(files, ({ id }) => id),
    carried,
    termsOf: collect((words, { weight }) => [{ ...words, share: words.share * weight }]),
    versionsOf: collect(({ segment }, { id, weight }) => [id, segment, Math.round(1e6 * weight)]),
    segments: counted.values().map(({ segment }) => segment),
  };
}

/** These say who wrote a message, which its headers do already. */
function isDecoration({ type, bytes, characters }: CarriedFile): boolean {
  return type === 'vcf' || bytes === 0 || (PICTURE.test(type) && characters === 0 && bytes < LOGO_BYTES);
}

function isShort({ characters, bytes }: Candidate): boolean {
  return characters > 0 ? characters < FOOTER_CHARACTERS : bytes < LOGO_BYTES;
}

function wordingOf({ entries }: FileTerms, dictionary: Dictionary): string {
  return hash('sha1', entries.map((entry) => dictionary.termOf(entry)).sort());
}

function weighByThreads(
  files: Candidate[],
  outline: Outline,
  dictionary: Dictionary,
): Map<Candidate, number> {
  const { groups } = outline;
  const footerFrom = 2 * commonIn(outline);
  // Footers that differ only in a link or a date are one footer.
  const alike = Map.groupBy(files, (file) =>
    file.words && isShort(file) ? wordingOf(file.words, dictionary) : file.id,
  );
  return new Map(
    [...alike.values()].flatMap((copies) => {
      const threads = new Set(copies.flatMap(({ rows }) => rows.map((row) => groups[row]))).size;
      const isStationery = isShort(copies[0]) ? threads >= footerFrom : threads > MASS_THREADS;
      return copies.map((file) => [file, isStationery ? 0 : Math.min(1, FULL_THREADS / threads)] as const);
    }),
  );
}
