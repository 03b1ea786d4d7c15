// What Word, Excel and PowerPoint files from before 2007 share: properties, embedded objects and pictures.

import { win32 } from 'node:path';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { decodeText } from '../../mail/charsets.ts';
import { isCompoundFile } from '../../mail/outlook/signatures.ts';
import { CompoundFile } from './compound-file.ts';
import { withoutLogos } from './picture.ts';
import { type Reading, RESTRICTED } from './reading.ts';

const PROPERTY = { codePage: 1, title: 2, author: 4, created: 12 };
const WIDE_STRING = 0x1f;
const YEAR_1601 = Date.UTC(1601, 0);

/** The stream that tells what an object is. */
const OBJECT_STREAMS: Partial<Record<string, string>> = {
  worddocument: 'doc',
  workbook: 'xls',
  book: 'xls',
  'powerpoint document': 'ppt',
};
const WORKBOOK_RECORD = { drawings: 0xeb, continued: 0x3c };
const PICTURE_STREAMS = ['data', 'pictures', 'worddocument'];

/** Adds to the text of such a file what else it holds. */
export function readOle(file: CompoundFile, text: string, members: NamedFile[] = []): Reading {
  if (file.has('\tdrmcontent')) return RESTRICTED;
  const folders = new Set(
    file.names().map((name) => /^(?:(?:objectpool\/[^/]+|mbd\w+)\/)+/.exec(name)?.[0] ?? ''),
  );
  folders.delete('');
  const objects = [...folders].flatMap((folder, index) => objectIn(file, folder, `object${index + 1}`));
  const streams = PICTURE_STREAMS.filter((name) => file.has(name)).map((name) => file.stream(name));
  if (file.has('workbook')) streams.push(drawingsOf(file.stream('workbook')));
  const pictures = withoutLogos(streams.flatMap(picturesIn));
  return { ...propertiesOf(file), text, members: [...members, ...objects, ...pictures] };
}

/** The file that an embedded object is or wraps. A formula or a control holds none. */
export function unwrapObject(bytes: Buffer, name: string): NamedFile[] {
  try {
    return objectIn(new CompoundFile(bytes), '', win32.parse(name).name);
  } catch {
    // So that the damage is counted for the object, and the document around it is read.
    return [{ name, bytes }];
  }
}

/** RTF keeps an object behind a version, a kind and three strings. */
export function unwrapOldObject(bytes: Buffer, name: string): NamedFile[] {
  let at = 8;
  for (let field = 0; field < 3 && at + 4 <= bytes.length; field++) at += 4 + bytes.readUInt32LE(at);
  const content = bytes.subarray(at + 4);
  return isCompoundFile(content) ? unwrapObject(content, name) : packagedFile(bytes.subarray(at));
}

function objectIn(file: CompoundFile, folder: string, name: string): NamedFile[] {
  const has = (stream: string): boolean => file.has(folder + stream);
  // A chart of Microsoft Graph has a workbook's name, and records of its own.
  if (has('workbook') && file.stream(`${folder}workbook`).toString('hex', 4, 6) === '8006') return [];
  const type = Object.entries(OBJECT_STREAMS).find(([stream]) => has(stream))?.[1];
  if (type) return [{ name: `${name}.${type}`, bytes: file.folder(folder) }];
  if (has('package')) return [{ name, bytes: file.stream(`${folder}package`) }];
  if (has('\x01ole10native')) return packagedFile(file.stream(`${folder}\x01ole10native`));
  const contents = has('contents') ? file.stream(`${folder}contents`) : undefined;
  return contents?.toString('latin1', 0, 4) === '%PDF' ? [{ name: `${name}.pdf`, bytes: contents }] : [];
}

/** A file that was dragged into a document: its label, its path, a kind, a temporary path and its content. */
function packagedFile(stream: Buffer): NamedFile[] {
  const header = /^.{4}\x02\0([^\0]*)\0[^\0]*\0\0\0\x03\0/s.exec(stream.toString('latin1', 0, 2048)); // eslint-disable-line no-control-regex
  if (!header) return [];
  const start = header[0].length + 4 + stream.readUInt32LE(header[0].length) + 4;
  const name = win32.basename(decodeText(Buffer.from(header[1], 'latin1')));
  return [{ name, bytes: stream.subarray(start, start + stream.readUInt32LE(start - 4)) }];
}

/** A workbook cuts its pictures into records of 8 kB. */
function drawingsOf(workbook: Buffer): Buffer {
  const pieces: Buffer[] = [];
  for (let at = 0; at + 4 <= workbook.length;) {
    const [kind, end] = [workbook.readUInt16LE(at), at + 4 + workbook.readUInt16LE(at + 2)];
    if (kind === WORKBOOK_RECORD.drawings || (kind === WORKBOOK_RECORD.continued && pieces.length > 0))
      pieces.push(workbook.subarray(at + 4, end));
    else if (pieces.length > 0) break;
    at = end;
  }
  return Buffer.concat(pieces);
}

/** The records of JPEG and PNG pictures, wherever they stand: a kind, a length, an id of 17 bytes and the file. */
function picturesIn(stream: Buffer): NamedFile[] {
  const records = stream.toString('latin1').matchAll(/[\x1d\x1e]\xf0.{21}(?:\xff\xd8\xff|\x89(PNG))/gs); // eslint-disable-line no-control-regex
  return [...records].map(({ index, 1: png }, number) => ({
    name: `image${number + 1}.${png ? 'png' : 'jpg'}`,
    bytes: stream.subarray(index + 23, index + 6 + stream.readUInt32LE(index + 2)),
  }));
}

/** By [MS-OLEPS]. */
function propertiesOf(file: CompoundFile): Reading {
  try {
    const stream = file.stream('\x05summaryinformation');
    const set = stream.subarray(stream.readUInt32LE(44));
    const values = new Map<number, Buffer>();
    for (let index = 1; index <= set.readUInt32LE(4); index++)
      values.set(set.readUInt32LE(8 * index), set.subarray(set.readUInt32LE(8 * index + 4)));
    const codePage = values.get(PROPERTY.codePage)?.readUInt16LE(4) ?? 1252;
    const [title, author] = [PROPERTY.title, PROPERTY.author].map((id) => {
      const value = values.get(id);
      const isWide = value?.[0] === WIDE_STRING;
      const bytes = value?.subarray(8, 8 + value.readUInt32LE(4) * (isWide ? 2 : 1));
      return bytes && decodeText(bytes, isWide ? 'utf-16le' : `cp${codePage}`).split('\0')[0];
    });
    const ticks = values.get(PROPERTY.created)?.readBigUInt64LE(4);
    return { title, author, date: ticks ? YEAR_1601 + Number(ticks / 10_000n) : undefined };
  } catch {
    // Missing or faulty properties are no reason to lose the text.
    return {};
  }
}
