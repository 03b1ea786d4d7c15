/** Writes the least of MSG ([MS-OXMSG]) and of Unicode PST ([MS-PST]) that a reader needs. */
import { burn, type Entry } from '@kenjiuno/msgreader/lib/Burner.js';
import { TypeEnum } from '@kenjiuno/msgreader/lib/Reader.js';
import { PROPERTY } from '../../../../app/corpus/mail/outlook/properties.ts';

type Value = string | number | Date | Buffer | { ansi: Buffer };
export type Values = Partial<Record<keyof typeof PROPERTY, Value>>;

export interface Item extends Values {
  recipients?: Values[];
  attachments?: (Values & { embedded?: Item })[];
  /** In a PST, its block holds noise. */
  isDamaged?: boolean;
}

export interface Folder {
  name: string;
  items: Item[];
  statedCount?: number;
  isSearch?: boolean;
}

interface Stored {
  id: number;
  type: number;
  bytes: Buffer;
}

const INTEGER = 0x03;
const TIME = 0x40;

/** Little-endian numbers, as `[width in bytes, value]`. */
function numbers(...fields: [number, number][]): Buffer {
  return Buffer.concat(
    fields.map(([width, value]) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, width)),
  );
}

function store(values: Values): Stored[] {
  return Object.entries(PROPERTY).flatMap(([name, id]): Stored[] => {
    const value = values[name as keyof Values];
    if (value === undefined) return [];
    if (typeof value === 'string') return [{ id, type: 0x1f, bytes: Buffer.from(value, 'utf16le') }];
    if (typeof value === 'number') return [{ id, type: INTEGER, bytes: numbers([4, value]) }];
    if (Buffer.isBuffer(value)) return [{ id, type: 0x102, bytes: value }];
    if ('ansi' in value) return [{ id, type: 0x1e, bytes: value.ansi }];
    const ticks = BigInt(value.getTime() + 11_644_473_600_000) * 10_000n;
    return [{ id, type: TIME, bytes: Buffer.from(new BigUint64Array([ticks]).buffer) }];
  });
}

/** RTF in the uncompressed form of its container. */
export function storedRtf(rtf: string): Buffer {
  const header = numbers([4, rtf.length + 12], [4, rtf.length], [4, 0x414c454d], [4, 0]);
  return Buffer.concat([header, Buffer.from(rtf, 'latin1')]);
}

export function msgFile(item: Item): Buffer {
  const entries: Entry[] = [{ name: 'Root Entry', type: TypeEnum.ROOT, length: 0, children: [] }];
  const hex = (value: number, digits: number): string =>
    value.toString(16).toUpperCase().padStart(digits, '0');
  const add = (parent: number, name: string, bytes?: Buffer): number => {
    entries[parent].children?.push(entries.length);
    const entry = bytes
      ? { name, type: TypeEnum.DOCUMENT, length: bytes.length, binaryProvider: () => new Uint8Array(bytes) }
      : { name, type: TypeEnum.DIRECTORY, length: 0, children: [] };
    return entries.push(entry) - 1;
  };
  const addValues = (folder: number, values: Values, listStart: number): number => {
    const list: Buffer[] = [Buffer.alloc(listStart)];
    for (const { id, type, bytes } of store(values)) {
      if (type === INTEGER || type === TIME)
        list.push(Buffer.concat([numbers([2, type], [2, id], [4, 0]), bytes], 16));
      else add(folder, `__substg1.0_${hex(id, 4)}${hex(type, 4)}`, bytes);
    }
    add(folder, '__properties_version1.0', Buffer.concat(list));
    return folder;
  };
  const addItem = (folder: number, own: Item, listStart: number): void => {
    addValues(folder, own, listStart);
    own.recipients?.forEach((row, at) => addValues(add(folder, `__recip_version1.0_#${hex(at, 8)}`), row, 8));
    own.attachments?.forEach((row, at) => {
      const attachment = addValues(add(folder, `__attach_version1.0_#${hex(at, 8)}`), row, 8);
      if (row.embedded) addItem(add(attachment, '__substg1.0_3701000D'), row.embedded, 24);
    });
  };
  addItem(0, item, 32);
  return Buffer.from(burn(entries));
}

/** A heap in one block. `fill` allocates in it and returns the root allocation. */
function heap(client: number, fill: (allocate: (bytes: Buffer) => number) => number): Buffer {
  const allocations: Buffer[] = [];
  const root = fill((bytes) => allocations.push(bytes) << 5);
  const offsets = [12];
  for (const bytes of allocations) offsets.push(offsets[offsets.length - 1] + bytes.length);
  const header = numbers([2, offsets[offsets.length - 1]], [1, 0xec], [1, client], [4, root], [4, 0]);
  const map = [allocations.length, 0, ...offsets].map((value) => numbers([2, value]));
  return Buffer.concat([header, ...allocations, ...map]);
}

function propertyContext(values: Stored[]): Buffer {
  return heap(0xbc, (allocate) => {
    const records = values.map(({ id, type, bytes }) =>
      Buffer.concat([numbers([2, id], [2, type]), type === INTEGER ? bytes : numbers([4, allocate(bytes)])]),
    );
    return allocate(numbers([1, 0xb5], [1, 2], [1, 6], [1, 0], [4, allocate(Buffer.concat(records))]));
  });
}

/** Every row must have the same properties. */
function tableContext(values: Values[]): Buffer {
  const rows = values.map(store);
  const width = 4 * rows[0].length;
  return heap(0x7c, (allocate) => {
    const cells = rows.flatMap((row) => [
      ...row.map(({ type, bytes }) => (type === INTEGER ? bytes : numbers([4, allocate(bytes)]))),
      Buffer.from([0xff]),
    ]);
    const index = allocate(Buffer.concat(rows.map((_, at) => numbers([4, at], [4, at]))));
    const indexHeader = allocate(numbers([1, 0xb5], [1, 4], [1, 4], [1, 0], [4, index]));
    const sizes = numbers([1, 0x7c], [1, rows[0].length], [2, width], [2, width], [2, width], [2, width + 1]);
    const references = numbers([4, indexHeader], [4, allocate(Buffer.concat(cells))], [4, 0]);
    const columns = rows[0].map(({ id, type }, at) =>
      numbers([2, type], [2, id], [2, 4 * at], [1, 4], [1, at]),
    );
    return allocate(Buffer.concat([sizes, references, ...columns]));
  });
}

class PstWriter {
  readonly #parts: Buffer[] = [Buffer.alloc(1024)];
  readonly #blocks: Buffer[] = [];
  readonly #nodes: Buffer[] = [];

  /** Returns the block's id, whose second bit marks a list of subnodes. */
  block(bytes: Buffer, isInternal = false): number {
    const id = 4 * (this.#blocks.length + 1) + (isInternal ? 2 : 0);
    this.#blocks.push(numbers([8, id], [8, this.#append(bytes)], [2, bytes.length], [6, 1]));
    return id;
  }

  node(id: number, parent: number, [data, subnodes]: number[]): void {
    this.#nodes.push(numbers([8, id], [8, data], [8, subnodes ?? 0], [8, parent]));
  }

  /** Returns the blocks of its properties and of its subnodes. */
  item(item: Item): number[] {
    const subnodes: number[][] = [];
    const attachments = item.attachments ?? [];
    const rowIds = attachments.map((_, at) => ({ rowId: 0x8005 + 32 * at }));
    if (attachments.length > 0) subnodes.push([0x671, this.block(tableContext(rowIds))]);
    if (item.recipients) subnodes.push([0x692, this.block(tableContext(item.recipients))]);
    attachments.forEach(({ embedded, ...values }, at) => {
      const reference = embedded ? { attachmentData: numbers([4, 0x24], [4, 0]) } : {};
      const data = this.block(propertyContext(store({ ...values, ...reference })));
      subnodes.push([
        rowIds[at].rowId,
        data,
        this.#subnodes(embedded ? [[0x24, ...this.item(embedded)]] : []),
      ]);
    });
    const data = item.isDamaged ? Buffer.alloc(64, 0x55) : propertyContext(store(item));
    return [this.block(data), this.#subnodes(subnodes)];
  }

  finish(): Buffer {
    const [header] = this.#parts;
    header.write('!BDN');
    header.write('SM', 8);
    header.writeUInt16LE(23, 10);
    header.writeUInt32LE(this.#tree(this.#nodes, 0x81), 224);
    header.writeUInt32LE(this.#tree(this.#blocks, 0x80), 240);
    header.writeUInt32LE(this.#append(Buffer.alloc(0)), 184);
    return Buffer.concat(this.#parts);
  }

  #subnodes(nodes: number[][]): number {
    if (nodes.length === 0) return 0;
    const entries = nodes.map(([id, data, inner]) => numbers([8, id], [8, data], [8, inner ?? 0]));
    return this.block(Buffer.concat([numbers([1, 2], [1, 0], [2, nodes.length], [4, 0]), ...entries]), true);
  }

  /** A root page over leaves of fifteen entries. Returns the root's offset. */
  #tree(entries: Buffer[], kind: number): number {
    const page = (own: Buffer[], level: number): number => {
      const counts = numbers(
        [1, own.length],
        [1, 15],
        [1, own[0].length],
        [1, level],
        [4, 0],
        [1, kind],
        [1, kind],
      );
      return this.#append(Buffer.concat([Buffer.concat(own, 488), counts], 512));
    };
    const leaves: Buffer[] = [];
    for (let at = 0; at < entries.length; at += 15) {
      leaves.push(
        numbers([8, entries[at].readUInt32LE(0)], [8, 0], [8, page(entries.slice(at, at + 15), 0)]),
      );
    }
    return page(leaves, 1);
  }

  #append(bytes: Buffer): number {
    const offset = this.#parts.reduce((sum, part) => sum + part.length, 0);
    this.#parts.push(bytes);
    return offset;
  }
}

export function pstFile(folders: Folder[]): Buffer {
  const pst = new PstWriter();
  const [root, top] = [0x122, 0x8022];
  const names = [2, 3, 4].map((id) => ({ id, type: 0x102, bytes: Buffer.alloc(id === 2 ? 16 : 8) }));
  pst.node(0x21, 0, pst.item({ topFolder: Buffer.concat([Buffer.alloc(20), numbers([4, top])]) }));
  pst.node(0x61, 0, [pst.block(propertyContext(names))]);
  pst.node(root, root, pst.item({ contentCount: 0 }));
  pst.node(top, root, pst.item({ displayName: 'Top of Outlook data file', contentCount: 0 }));
  let index = 0x500;
  for (const { name, items, statedCount = items.length, isSearch } of folders) {
    const folder = (index++ << 5) | (isSearch ? 3 : 2);
    pst.node(folder, top, pst.item({ displayName: name, contentCount: statedCount }));
    for (const item of items) pst.node((index++ << 5) | 4, folder, pst.item(item));
  }
  return pst.finish();
}
