// Cleans and counts the documents whose stored counts no longer hold.

import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { hashText, scramble } from '../../corpus/text/hashing.ts';
import { TermCounter } from '../../corpus/text/term-counter.ts';
import { readField, saveRemoved } from '../../store/preparation/preparation.ts';
import type { CountedFiles } from './files.ts';
import type { Outline } from './outline.ts';
import type { Countable } from './passes.ts';
import { type Shingles, updateFlags } from './repeats.ts';
import { Latest, rowsWhere, type TextContext } from './segments.ts';

export interface Counts {
  latest: Latest;
  /** By row: a hash of its terms and their counts. */
  digests: Int32Array;
}

/** The first claims define the invention, and the rest mostly repeat their words. */
export const CLAIM_CHARACTERS = 5000;
/** In a longer list of recipients, some Power or Price is sure to share a name with the subject. */
const NAMED_PARTIES = 12;
/** The last records of a segment are made again once fewer than this share are in use, so that it can go. */
const LEAST_USED_SHARE = 0.25;

export async function updateCounts(
  context: TextContext,
  shingles: Shingles,
  files: CountedFiles,
): Promise<Counts> {
  const { outline, segments, runner, task } = context;
  const { documents } = outline;
  const { project } = segments;
  const threadSizes = new Int32Array(documents.length);
  for (let row = 0; row < documents.length; row++) threadSizes[outline.groups[row]]++;
  const signatures = signaturesOf(outline, threadSizes, shingles, files);
  const { latest, digests, ...judged } = readCounted(context, shingles, signatures);
  await updateFlags(context, shingles, judged);
  const { flags, changed } = judged;
  markSparse(latest, changed);

  const flagsOf = (row: number): Uint8Array =>
    flags.subarray(shingles.offsets[row], shingles.offsets[row + 1]);
  const rows = rowsWhere(documents.length, (row) => changed[row] === 1);
  const countables = rows.values().map(countableReader(context, threadSizes, flagsOf));
  const counter = new TermCounter(segments.dictionary);
  let done = 0;
  for await (const { bags, spans } of runner.run('count', countables, rows.length)) {
    const batch = rows.subarray(done, (done += spans.length));
    const segment = {
      documents: batch.map((row) => documents[row]),
      signatures: batch.map((row) => signatures[row]),
      ...joinFlags(Array.from(batch, flagsOf)),
      ...counter.count(bags, (index) => files.termsOf(batch[index])),
    };
    latest.add(
      segments.save('counts', segment, () => saveRemoved(project, segment.documents, spans)),
      batch,
    );
    batch.forEach((row, index) => (digests[row] = segment.digests[index]));
    await task.step({ stage: 'Counting words', done, total: rows.length });
  }
  return { latest, digests };
}

function mix(hash: number, value: number): number {
  return scramble(Math.imul(hash, 0x9e3779b1) + (value | 0));
}

/** By row: a hash of all that its cleaning and counts depend on, apart from its shingles' flags. */
function signaturesOf(
  { isMail, groups, forms, dates, participation, ownNames, subjectTags }: Outline,
  threadSizes: Int32Array,
  { latest, tags }: Shingles,
  files: CountedFiles,
): Int32Array {
  const { offsets, parties } = participation;
  const nameHashes = Int32Array.from(ownNames, (name?: string) => hashText(name ?? ''));
  const dateBits = new Int32Array(dates.map((date) => (Number.isNaN(date) ? Infinity : date)).buffer);
  // A reworded document gets a later record of shingles.
  const signatures = latest.segments.map((segment, row) => {
    let hash = scramble(segment);
    if (!isMail[row]) return hash;
    hash = mix(mix(mix(hash, groups[row]), threadSizes[groups[row]]), forms[row]);
    hash = mix(mix(hash, dateBits[2 * row]), dateBits[2 * row + 1]);
    const end = Math.min(offsets[row + 1], offsets[row] + NAMED_PARTIES);
    for (let at = offsets[row]; at < end; at++) hash = mix(hash, nameHashes[parties[at]]);
    return files.versionsOf(row).reduce(mix, hash);
  });
  const common = new Set(subjectTags.map(hashText));
  for (const [segment, pairs] of tags) {
    const rows = pairs.length > 0 ? latest.rowsIn(segment) : [];
    for (let at = 0; at < pairs.length; at += 2) {
      const row = rows[pairs[at]];
      if (row >= 0 && common.has(pairs[at + 1])) signatures[row] = mix(signatures[row], pairs[at + 1]);
    }
  }
  return signatures;
}

/** `changed` rows have no record with their signature. `unsettled` ones also include those of a stopped preparation. */
function readCounted(
  { segments }: TextContext,
  { offsets }: Shingles,
  signatures: Int32Array,
): Counts & Record<'flags' | 'changed' | 'unsettled', Uint8Array> {
  const count = signatures.length;
  // Shared, or a view would take all of them along to a thread.
  const [latest, digests, flags] = [
    new Latest(count),
    new Int32Array(count),
    new Uint8Array(new SharedArrayBuffer(offsets[count])),
  ];
  const [changed, unsettled] = [new Uint8Array(count).fill(1), new Uint8Array(count).fill(1)];
  const names = ['documents', 'signatures', 'digests', 'flagOffsets', 'flags'] as const;
  for (const number of segments.list('counts')) {
    const segment = segments.load('counts', number, names);
    const rows = segment.documents.map(segments.rowOf);
    const isSettled = number < (segments.finished?.before ?? 0);
    latest.add(number, rows);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const holds = segment.signatures[index] === signatures[row];
      changed[row] = holds ? 0 : 1;
      unsettled[row] = holds && isSettled ? 0 : 1;
      digests[row] = segment.digests[index];
      if (holds)
        flags.set(
          segment.flags.subarray(segment.flagOffsets[index], segment.flagOffsets[index + 1]),
          offsets[row],
        );
    }
  }
  return { latest, digests, flags, changed, unsettled };
}

function markSparse(latest: Latest, changed: Uint8Array): void {
  for (const [segment, rows] of latest.rows) {
    const used = rows.filter((row) => latest.segments[row] === segment && !changed[row]);
    if (used.length < LEAST_USED_SHARE * rows.length) for (const row of used) changed[row] = 1;
  }
}

function countableReader(
  { outline, segments }: TextContext,
  threadSizes: Int32Array,
  flagsOf: (row: number) => Uint8Array,
): (row: number) => Countable {
  const { documents, isMail, groups, participation, ownNames } = outline;
  const tags = new Set(outline.subjectTags);
  return (row) => {
    const title = readField(segments.project, documents[row], 'title');
    const text = readField(segments.project, documents[row], 'text');
    if (!isMail[row]) {
      const claims = readField(segments.project, documents[row], 'claims').slice(0, CLAIM_CHARACTERS);
      return { heading: `${title}\n${claims}`, headingWeight: 1, text, names: '' };
    }
    const { offsets, parties } = participation;
    const end = Math.min(offsets[row + 1], offsets[row] + NAMED_PARTIES);
    let names = '';
    for (let at = offsets[row]; at < end; at++) names += `${ownNames[parties[at]]} `;
    return {
      heading: blankSubjectTags(title, tags),
      headingWeight: threadSizes[groups[row]] ** -0.5,
      text,
      shingleFlags: flagsOf(row),
      names,
    };
  };
}

function joinFlags(rows: Uint8Array[]): { flagOffsets: Int32Array; flags: Uint8Array } {
  const flagOffsets = new Int32Array(rows.length + 1);
  rows.forEach(({ length }, index) => (flagOffsets[index + 1] = flagOffsets[index] + length));
  return { flagOffsets, flags: Buffer.concat(rows) };
}
