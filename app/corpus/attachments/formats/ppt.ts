// PowerPoint 97 to 2003, by [MS-PPT]: a tree of records, of which a few hold text.

import { constants, inflateSync } from 'node:zlib';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { MAX_EXPANDED_BYTES } from '../../../protocol/limits.ts';
import { decodeText } from '../../mail/charsets.ts';
import { CompoundFile } from './compound-file.ts';
import { readOle, unwrapObject } from './ole.ts';
import { damaged, LOCKED, type Reading } from './reading.ts';

// prettier-ignore
const RECORD = {
  textKind: 3999, wideText: 4000, narrowText: 4008, string: 4026, footers: 4057, comment: 12000, extensions: 5003, object: 4113,
};
const HEADER_BYTES = 8;
/** A short stream is filled up to this with zeros, and a later save goes on behind them. */
const PADDED_BYTES = 4096;
const CONTAINER = 0xf;
/** A comment's third string is its author's initials. */
const INITIALS = 2;
const ENCRYPTED = 0xf3d1c4df;
/** The master slide and the handout. Only their free text is shown on slides; the rest says where to click. */
const TEMPLATES = [1016, 4041];
const FREE_TEXT = 4;
const PLACEHOLDER = /^(?:\*|Click to edit Master \w+ styles?\b.*)$/s;

export function readPpt(bytes: Buffer): Reading {
  const file = new CompoundFile(bytes);
  const user = file.has('current user') ? file.stream('current user') : Buffer.alloc(0);
  if (user.length >= 16 && user.readUInt32LE(12) === ENCRYPTED) return LOCKED;
  if (file.has('header') && !file.has('pp97_dualstorage/powerpoint document'))
    return { outcome: 'unsupported', reason: 'It is from PowerPoint 95 or earlier.' };
  // A quick save appends the slides that changed, so the same text may be there many times.
  const texts = new Set<string>();
  const objects: NamedFile[] = [];
  const walk = (records: Buffer, parent: number, isTemplate: boolean): void => {
    let isPrompt = false;
    for (let at = 0; at + HEADER_BYTES <= records.length;) {
      if (
        parent === 0 &&
        at < PADDED_BYTES &&
        records.subarray(at, PADDED_BYTES).every((byte) => byte === 0)
      ) {
        at = PADDED_BYTES;
        continue;
      }
      const [options, type] = [records.readUInt16LE(at), records.readUInt16LE(at + 2)];
      const end = at + HEADER_BYTES + records.readUInt32LE(at + 4);
      if (end > records.length && parent === 0) throw damaged();
      const body = records.subarray(at + HEADER_BYTES, end);
      const instance = options >> 4;
      at = end;
      if (type === RECORD.textKind) isPrompt = isTemplate && body[0] !== FREE_TEXT;
      if (isPrompt) continue;
      const isShown = parent === RECORD.footers || (parent === RECORD.comment && instance !== INITIALS);
      if ((options & CONTAINER) === CONTAINER || type === RECORD.extensions)
        walk(body, type, isTemplate || TEMPLATES.includes(type));
      else if (type === RECORD.narrowText) texts.add(decodeText(body, 'cp1252'));
      else if (type === RECORD.wideText || (type === RECORD.string && isShown))
        texts.add(body.toString('utf16le'));
      else if (type === RECORD.object)
        objects.push(...objectIn(body, instance === 1, `object${objects.length + 1}`));
    }
  };
  walk(file.stream(`${file.has('header') ? 'pp97_dualstorage/' : ''}powerpoint document`), 0, false);
  return readOle(file, [...texts].filter((text) => !PLACEHOLDER.test(text)).join('\n'), objects);
}

function objectIn(body: Buffer, isCompressed: boolean, name: string): NamedFile[] {
  // PowerPoint leaves the end mark of the compressed data off.
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_EXPANDED_BYTES };
  try {
    return unwrapObject(isCompressed ? inflateSync(body.subarray(4), options) : body, name);
  } catch {
    // It is counted as a file that was not read, and the slides around it are.
    return [{ name, bytes: body }];
  }
}
