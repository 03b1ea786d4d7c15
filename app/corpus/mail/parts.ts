// A message's bytes and files, made ready for the store.

import { type Carried, cutOut } from '../../packing/cut.ts';
import type { OriginalForm, Packed, PackedFile, PackedOriginal } from '../../protocol/originals.ts';
import { packBytes } from '../attachments/pack.ts';
import { isMsg } from './outlook/signatures.ts';

/** A file in a message. */
export interface Part extends Carried {
  /** Of an attached message or a wrapper, once it has been read. */
  inner?: { type: string; parts: Parts };
  charset?: string;
  packed?: PackedFile;
}

/** A message that Outlook embeds has no bytes of its own, so its list stands in that of the message around it. */
export type Parts = (Part | Parts)[];

/** What a message was read from. */
export type Received = { form: OriginalForm; bytes: Buffer } | Part;

export function createPart(bytes: Buffer, inner?: Part['inner']): Part {
  return { bytes, encodings: ['base64', 'raw'], inner };
}

export function formOf(bytes: Buffer): OriginalForm {
  return isMsg(bytes) ? 'msg' : 'mime';
}

function flatten(parts: Parts): Part[] {
  return parts.flatMap((part) => (Array.isArray(part) ? flatten(part) : part));
}

function pack(bytes: Buffer, parts: Parts): Packed {
  if (parts.length === 0) return packBytes(bytes);
  const { rest, cuts } = cutOut(bytes, flatten(parts));
  const packed = packBytes(bytes, rest);
  if (cuts.length > 0) packed.cuts = cuts.map((cut) => ({ ...cut, file: packPart(cut.file) }));
  return packed;
}

/** Call it after the attached messages have been read, since that finds their parts. */
export function packPart(part: Part): PackedFile {
  return (part.packed ??= {
    ...pack(part.bytes, part.inner?.parts ?? []),
    readAs: part.inner?.type,
    charset: part.charset,
  });
}

export function packOriginal(received: Received, parts: Parts): PackedOriginal {
  const { bytes } = received;
  if ('form' in received)
    return { form: received.form, ...pack(bytes, received.form === 'headers' ? [] : parts) };
  // An attached message is stored as a file already.
  const { length } = bytes;
  return {
    form: formOf(bytes),
    ...packBytes(bytes, Buffer.alloc(0)),
    cuts: [{ file: packPart(received), encoding: 'raw', runs: [[0, 0, length, length, 0]] }],
  };
}
