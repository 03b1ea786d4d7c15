import type { Readable } from 'node:stream';
import type { Entry } from '../../protocol/records.ts';

/** One file, on disk or inside an archive, already decompressed. */
export interface Source {
  /** As in `Origin.source`. */
  path: string;
  /** Its first 64 KiB, to recognise it by. */
  head: Buffer;
  /** The whole content from the start. May be called again, also after later sources were read. */
  open(): Readable;
}

export interface Reader<Item = Entry, From extends Source = Source> {
  /** The name of the format where this reader knows the content, such as `Lens CSV`. */
  recognise(source: From): string | undefined | Promise<string | undefined>;
  /** Yields a bad record as `failed` and goes on. Throws a `SkeinError` where the rest of the file is unusable. */
  read(source: From): AsyncIterable<Item>;
  /** Called after the last source, for formats that are spread over several files. */
  finish?(): AsyncIterable<Item>;
}
