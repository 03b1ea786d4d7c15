import type { Chunks } from './content.ts';

/** One file of an archive. */
export interface Member {
  name: string;
  /** Valid until the next member is asked for. */
  first: Chunks;
  /** Valid at any time. */
  again: () => Chunks;
}

export type Packing = 'gzip' | 'xz' | 'bzip2' | 'zip' | '7z' | 'tar';

export function packingOf(head: Buffer): Packing | undefined {
  if (head.length < 4) return undefined;
  const magic = head.readUInt32BE(0);
  if (magic >>> 8 === 0x1f8b08) return 'gzip';
  if (magic === 0x504b0304 || magic === 0x504b0506) return 'zip';
  if (magic === 0x377abcaf) return '7z';
  if (magic === 0xfd377a58) return 'xz';
  if (magic >>> 8 === 0x425a68 && /^\d(?:1AY&SY|.rE8P)/.test(head.toString('latin1', 3, 10))) return 'bzip2';
  const isTar = head[257] === 0x75 && /^ustar(\0| {2}\0)/.test(head.toString('latin1', 257, 265));
  return isTar ? 'tar' : undefined;
}
