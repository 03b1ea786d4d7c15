import { closeSync, openSync, readSync } from 'node:fs';
import { MAX_PACKED_STORE_BYTES } from '../../protocol/limits.ts';
import { type Content, type Disk, readWhole } from './content.ts';
import { megabytes } from './faults.ts';

export interface RandomAccess {
  size: number;
  /** Fills as much of `target` as the file has from `position`, and returns how much that is. */
  read(target: Uint8Array, position: number): number;
  /** Reading stays possible afterwards, at the cost of opening the file each time. */
  close(): void;
}

/** Inside an archive the content goes to memory, since a temporary file would hold corpus text. */
export function readPacked(content: Content, what: string): Promise<Buffer> {
  const refusal = `${what} inside an archive may have at most ${megabytes(MAX_PACKED_STORE_BYTES)}; unpack it first.`;
  return readWhole(content, MAX_PACKED_STORE_BYTES, refusal);
}

export async function randomAccess(content: Content, what: string): Promise<RandomAccess> {
  if (content.disk) return diskAccess(content.disk);
  return memoryAccess(await readPacked(content, what));
}

export function memoryAccess(bytes: Buffer): RandomAccess {
  return {
    size: bytes.length,
    read: (target, position) => (position < bytes.length ? bytes.copy(target, 0, position) : 0),
    close: () => undefined,
  };
}

function diskAccess(disk: Disk): RandomAccess {
  let held: number | undefined = openSync(disk.path, 'r');
  return {
    size: disk.size,
    read(target, position) {
      const descriptor = held ?? openSync(disk.path, 'r');
      try {
        const length = readSync(descriptor, target, 0, target.length, position);
        disk.bytesRead += length;
        return length;
      } finally {
        if (held === undefined) closeSync(descriptor);
      }
    },
    close() {
      if (held !== undefined) closeSync(held);
      held = undefined;
    },
  };
}
