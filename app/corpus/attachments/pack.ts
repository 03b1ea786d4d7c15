import { hash } from 'node:crypto';
import { compress } from '../../packing/compress.ts';
import type { Packed } from '../../protocol/originals.ts';
import type { DocumentRecord } from '../../protocol/records.ts';

/** `rest` is what is left of the bytes where files were cut out. */
export function packBytes(bytes: Uint8Array, rest = bytes): Packed {
  return { sha256: hash('sha256', bytes), bytes: bytes.length, compressed: compress(rest) };
}

/** All that a record carries, with the files that were cut out of it. */
export function packedIn({ files, original }: DocumentRecord): Packed[] {
  if (!files && !original?.cuts) return original ? [original] : [];
  const withCuts = (packed?: Packed): Packed[] =>
    packed ? [packed, ...(packed.cuts ?? []).flatMap(({ file }) => withCuts(file))] : [];
  return [...withCuts(original), ...(files ?? []).flatMap(({ content }) => withCuts(content))];
}

export function packedBytesOf(record: DocumentRecord): number {
  if (!record.files && !record.original?.cuts) return record.original?.compressed.length ?? 0;
  const distinct = new Set(packedIn(record).map(({ compressed }) => compressed));
  return [...distinct].reduce((sum, { length }) => sum + length, 0);
}
