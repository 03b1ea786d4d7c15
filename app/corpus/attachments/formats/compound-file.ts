import { CFB } from '@e965/xlsx';
import { damaged } from './reading.ts';

interface Container {
  FullPaths: string[];
  FileIndex: { type: number; size: number; content?: Uint8Array | number[] }[];
}

const library = CFB as {
  parse: (bytes: Buffer) => Container;
  write: (container: Container) => Uint8Array;
  utils: { cfb_new: () => Container; cfb_add: (container: Container, name: string, bytes: Buffer) => void };
};

const STREAM = 2;

/** The container of Office files from before 2007: a tree of streams, whose names are given here in lower case. */
export class CompoundFile {
  readonly #bytes: Buffer;
  readonly #streams = new Map<string, Container['FileIndex'][number]>();

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    const { FullPaths, FileIndex } = library.parse(bytes);
    for (const [index, entry] of FileIndex.entries())
      if (entry.type === STREAM)
        this.#streams.set(FullPaths[index].slice(FullPaths[0].length).toLowerCase(), entry);
  }

  /** With a slash after each folder. */
  names(): string[] {
    return [...this.#streams.keys()];
  }

  has(name: string): boolean {
    return this.#streams.has(name);
  }

  /** One of its folders as a file of its own, without the folders inside, which the library cannot write. */
  folder(prefix: string): Buffer {
    if (prefix === '') return this.#bytes;
    const container = library.utils.cfb_new();
    for (const name of this.names().filter(
      (name) => name.startsWith(prefix) && !name.includes('/', prefix.length),
    ))
      library.utils.cfb_add(container, name.slice(prefix.length), this.stream(name));
    return Buffer.from(library.write(container));
  }

  /** The library gives what is left of a stream that is cut short. */
  stream(name: string): Buffer {
    const entry = this.#streams.get(name);
    const content = entry?.content ?? [];
    if (!entry || content.length < entry.size) throw damaged();
    return Buffer.from(content);
  }
}
