// Entries between threads. JSON is read twice as fast as a structured clone, and bytes travel beside it.

import type { Packed } from '../../protocol/originals.ts';
import { packedIn } from '../attachments/pack.ts';
import type { Parsed } from './items.ts';

export interface EncodedEntries {
  json: string;
  bytes: Uint8Array;
}

/** In the JSON, `compressed` is where it starts and ends. */
type Placed = Omit<Packed, 'compressed'> & { compressed: Uint8Array | [number, number] };

function everyPacked(entries: Parsed[][]): Set<Placed> {
  return new Set(
    entries.flat().flatMap((entry) => (entry.type === 'document' ? packedIn(entry.document) : [])),
  );
}

/** This spoils the entries. */
export function encodeEntries(entries: Parsed[][]): EncodedEntries {
  const all = [...everyPacked(entries)];
  const bytes = new Uint8Array(all.reduce((sum, { compressed }) => sum + compressed.length, 0));
  let end = 0;
  for (const packed of all) {
    bytes.set(packed.compressed, end);
    packed.compressed = [end, (end += packed.compressed.length)];
  }
  return { json: JSON.stringify(entries), bytes };
}

export function decodeEntries({ json, bytes }: EncodedEntries): Parsed[][] {
  const entries = JSON.parse(json) as Parsed[][];
  const views = new Map<number, Uint8Array>();
  for (const packed of everyPacked(entries)) {
    const [start, end] = packed.compressed;
    packed.compressed = views.get(start) ?? bytes.subarray(start, end);
    views.set(start, packed.compressed);
  }
  return entries;
}
