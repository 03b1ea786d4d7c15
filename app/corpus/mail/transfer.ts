// Entries between threads. JSON is read twice as fast as a structured clone, and bytes and texts travel beside it.

import type { Packed } from '../../protocol/originals.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { packedIn } from '../attachments/pack.ts';
import type { Parsed } from './items.ts';

export interface EncodedEntries {
  json: string;
  bytes: Uint8Array;
  /** Of the documents, in their order. JSON would have to escape them. */
  texts: string[];
}

/** In the JSON, `compressed` is where it starts and ends. */
type Placed = Omit<Packed, 'compressed'> & { compressed: Uint8Array | [number, number] };

function documentsIn(entries: Parsed[][]): DocumentRecord[] {
  const documents: DocumentRecord[] = [];
  for (const run of entries)
    for (const entry of run) if (entry.type === 'document') documents.push(entry.document);
  return documents;
}

function everyPacked(documents: DocumentRecord[]): Set<Placed> {
  return new Set(documents.flatMap(packedIn));
}

/** This spoils the entries. */
export function encodeEntries(entries: Parsed[][]): EncodedEntries {
  const documents = documentsIn(entries);
  const all = [...everyPacked(documents)];
  const bytes = new Uint8Array(all.reduce((sum, { compressed }) => sum + compressed.length, 0));
  let end = 0;
  for (const packed of all) {
    bytes.set(packed.compressed, end);
    packed.compressed = [end, (end += packed.compressed.length)];
  }
  const texts = documents.map(({ text }) => text);
  for (const document of documents) document.text = '';
  return { json: JSON.stringify(entries), bytes, texts };
}

export function decodeEntries({ json, bytes, texts }: EncodedEntries): Parsed[][] {
  const entries = JSON.parse(json) as Parsed[][];
  const documents = documentsIn(entries);
  documents.forEach((document, at) => (document.text = texts[at]));
  const views = new Map<number, Uint8Array>();
  for (const packed of everyPacked(documents)) {
    const [start, end] = packed.compressed;
    packed.compressed = views.get(start) ?? bytes.subarray(start, end);
    views.set(start, packed.compressed);
  }
  return entries;
}
