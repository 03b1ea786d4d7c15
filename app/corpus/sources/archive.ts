import type { Chunks } from './content.ts';

/** One file of an archive. */
export interface Member {
  name: string;
  /** Valid until the next member is asked for. */
  first: Chunks;
  /** Valid at any time. */
  again: () => Chunks;
}

export type Packing = 'gzip' | 'zip' | 'tar';

export function packingOf(head: Buffer): Packing | undefined {
  if (head.length < 4) return undefined;
  const magic = head.readUInt32BE(0);
  if (magic >>> 8 === 0x1f8b08) return 'gzip';
  if (magic === 0x504b0304 || magic === 0x504b0506) return 'zip';
  const isTar = head[257] === 0x75 && /^ustar(\0| {2}\0)/.test(head.toString('latin1', 257, 265));
  return isTar ? 'tar' : undefined;
}
