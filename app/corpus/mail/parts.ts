import type { PackedFile } from '../../protocol/originals.ts';
import { packBytes } from '../attachments/pack.ts';

/** A file in a message. */
export interface Part {
  bytes: Buffer;
}

export function packPart(part: Part): PackedFile {
  return packBytes(part.bytes);
}
