import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { createPatentReaders } from '../../../../app/corpus/patents/readers.ts';
import type { Source } from '../../../../app/corpus/sources/source.ts';
import { createTableReaders } from '../../../../app/corpus/tables/readers.ts';
import { importRequest, type ImportRequest } from '../../../../app/protocol/importing.ts';
import type { DocumentRecord, Entry, LinkRecord, SeriesRecord } from '../../../../app/protocol/records.ts';

export interface Outcome {
  documents: DocumentRecord[];
  links: LinkRecord[];
  series: SeriesRecord[];
  labels: { id: string; label: string }[];
  /** As `position: reason`. */
  failed: string[];
  excluded: string[];
  notices: string[];
  skipped: string[];
}

/** Gives its bytes in small pieces, so that every record lies across the end of one. */
export function sourceOf(name: string, content: string | Buffer, pieceBytes = 37): Source {
  const bytes = Buffer.from(content);
  function* pieces(): Generator<Buffer> {
    for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
  }
  return { path: resolve(name), head: bytes.subarray(0, 65_536), open: () => Readable.from(pieces()) };
}

function note(outcome: Outcome, entry: Entry): void {
  if (entry.type === 'document') outcome.documents.push(entry.document);
  else if (entry.type === 'series') outcome.series.push(entry.series);
  else if (entry.type === 'links') outcome.links.push(...entry.links);
  else if (entry.type === 'labels') outcome.labels.push(...entry.labels);
  else if (entry.type === 'notice') outcome.notices.push(entry.message);
  else if (entry.type === 'skipped') outcome.skipped.push(entry.reason);
  else if (entry.type !== 'source') outcome[entry.type].push(`${entry.origin.position}: ${entry.reason}`);
}

/** Reads files, by name, as if they lay in a folder. Those that no reader knows are `skipped` by their name. */
export async function readFiles(
  files: Record<string, string | Buffer>,
  options: Partial<ImportRequest> = {},
): Promise<Outcome> {
  const request = importRequest.parse(options);
  const readers = [...createPatentReaders(request), ...createTableReaders(request)];
  const outcome: Outcome = {
    documents: [],
    links: [],
    series: [],
    labels: [],
    failed: [],
    excluded: [],
    notices: [],
    skipped: [],
  };
  for (const [name, content] of Object.entries(files)) {
    const source = sourceOf(name, content);
    let entries: AsyncIterable<Entry> | undefined;
    for (const reader of readers)
      if (!entries && (await reader.recognise(source))) entries = reader.read(source);
    if (!entries) outcome.skipped.push(name);
    for await (const entry of entries ?? []) note(outcome, entry);
  }
  for (const reader of readers) for await (const entry of reader.finish?.() ?? []) note(outcome, entry);
  return outcome;
}

/** Reads one file that the user names as an input. */
export function readNamed(content: string | Buffer, options: Partial<ImportRequest> = {}): Promise<Outcome> {
  return readFiles({ input: content }, { inputs: ['input'], ...options });
}
