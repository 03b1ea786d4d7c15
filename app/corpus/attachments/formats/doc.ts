// Word 2 to 2003, by [MS-DOC]. Body, notes, headers, comments and text boxes are one run of characters.

import { decodeText } from '../../mail/charsets.ts';
import { isCompoundFile } from '../../mail/outlook/signatures.ts';
import { CompoundFile } from './compound-file.ts';
import { readOle } from './ole.ts';
import { damaged, LOCKED, type Reading, withDeletions } from './reading.ts';

/** Places in the header. Those of tables hold a start and a length. */
const AT = {
  version: 2,
  language: 6,
  flags: 10,
  text: 0x18,
  oldPieces: 0x160,
  pieces: 0x1a2,
  formatting: 0xfa,
};
const FLAG = { inPieces: 0x4, encrypted: 0x100, secondTable: 0x200 };
const WORD_97 = 106;
const NARROW = 0x4000_0000;
const PAGE_BYTES = 512;
const DELETED = 0x0800;
/** Of a property's value, by the top three bits of its code. Zero where the value states it. */
const VALUE_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];

/** Before Word 97, a file's language chose its code page. */
// prettier-ignore
const LANGUAGES: Record<string, number[]> = {
  cp1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x24], cp1251: [0x02, 0x19, 0x22, 0x23], cp1253: [0x08], cp1254: [0x1f],
  cp1255: [0x0d], cp1256: [0x01], cp1257: [0x25, 0x26, 0x27], cp932: [0x11], cp949: [0x12],
};

// prettier-ignore
const MARKS: Partial<Record<string, string>> = { '\x07': '\t', '\v': '\n', '\f': '\n', '\x0e': '\n', '\x1e': '-' };

/** A Japanese word with its reading above it is a field with no result. */
const READING_AID = /^\s*EQ .*\\up ?\d+\([^()]*\)[,;]([^()]*)\)\s*$/;

type Range = [start: number, end: number];

interface Run {
  text: string;
  isDeleted: boolean;
}

export function readDoc(bytes: Buffer): Reading {
  const file = isCompoundFile(bytes) ? new CompoundFile(bytes) : undefined;
  const main = file?.stream('worddocument') ?? bytes;
  const flags = main.readUInt16LE(AT.flags);
  if (flags & FLAG.encrypted) return LOCKED;
  if (!file) return { text: textOf(oldRuns(main, false)) };
  const runs =
    main.readUInt16LE(AT.version) < WORD_97
      ? oldRuns(main, (flags & FLAG.inPieces) !== 0)
      : runsOf(main, file.stream(flags & FLAG.secondTable ? '1table' : '0table'));
  return readOle(file, textOf(runs));
}

function slice(bytes: Buffer, [start, end]: Range): Buffer {
  if (start > end || end > bytes.length) throw damaged();
  return bytes.subarray(start, end);
}

function tableAt(main: Buffer, at: number, tables: Buffer): Buffer {
  const start = main.readUInt32LE(at);
  return slice(tables, [start, start + main.readUInt32LE(at + 4)]);
}

/** Where each piece of the text is stored, in the order of reading. */
function piecesOf(list: Buffer): { place: number; length: number }[] {
  let at = 0;
  while (list[at] === 1) at += 3 + list.readUInt16LE(at + 1);
  const table = list.subarray(at + 5);
  const count = (list.readUInt32LE(at + 1) - 4) / 12;
  if (12 * count > table.length) throw damaged();
  return Array.from({ length: count }, (_, index) => ({
    place: table.readUInt32LE(4 * (count + 1) + 8 * index + 2),
    length: table.readUInt32LE(4 * index + 4) - table.readUInt32LE(4 * index),
  }));
}

function oldRuns(main: Buffer, isInPieces: boolean): Run[] {
  const charset =
    Object.keys(LANGUAGES).find((name) => LANGUAGES[name].includes(main[AT.language])) ?? 'cp1252';
  const ranges: Range[] = isInPieces
    ? piecesOf(tableAt(main, AT.oldPieces, main)).map(({ place, length }) => [place, place + length])
    : [[main.readUInt32LE(AT.text), main.readUInt32LE(AT.text + 4)]];
  return ranges.map((range) => ({ text: decodeText(slice(main, range), charset), isDeleted: false }));
}

function runsOf(main: Buffer, tables: Buffer): Run[] {
  const deleted = deletedRanges(main, tableAt(main, AT.formatting, tables));
  return piecesOf(tableAt(main, AT.pieces, tables)).flatMap(({ place, length }) => {
    const isNarrow = (place & NARROW) !== 0;
    const start = isNarrow ? (place - NARROW) / 2 : place;
    const end = start + length * (isNarrow ? 1 : 2);
    const inside = deleted.filter(([from, to]) => from < end && to > start);
    const cuts = [start, ...inside.flatMap(([from, to]) => [Math.max(from, start), Math.min(to, end)]), end];
    return cuts.slice(1).map((to, index) => {
      const bytes = slice(main, [cuts[index], to]);
      return {
        text: isNarrow ? decodeText(bytes, 'cp1252') : bytes.toString('utf16le'),
        isDeleted: index % 2 === 1,
      };
    });
  });
}

/** The bytes whose formatting marks them as a tracked deletion. */
function deletedRanges(main: Buffer, pages: Buffer): Range[] {
  const ranges: Range[] = [];
  const pageCount = (pages.length - 4) / 8;
  for (let index = 0; index < pageCount; index++) {
    const start = PAGE_BYTES * pages.readUInt32LE(4 * (pageCount + 1 + index));
    const page = slice(main, [start, start + PAGE_BYTES]);
    const count = page[PAGE_BYTES - 1];
    for (let run = 0; run < count; run++) {
      const at = 2 * page[4 * (count + 1) + run];
      if (at > 0 && marksDeletion(page.subarray(at + 1, at + 1 + page[at])))
        ranges.push([page.readUInt32LE(4 * run), page.readUInt32LE(4 * run + 4)]);
    }
  }
  return ranges;
}

function marksDeletion(properties: Buffer): boolean {
  for (let at = 0; at + 2 < properties.length;) {
    const code = properties.readUInt16LE(at);
    if (code === DELETED) return (properties[at + 2] & 1) === 1;
    at += 2 + (VALUE_BYTES[code >> 13] || 1 + properties[at + 2]);
  }
  return false;
}

/* eslint-disable no-control-regex -- Word marks its structure with control characters */
function textOf(runs: Run[]): string {
  const lines: string[] = [];
  let paragraph = '';
  let deletions: string[] = [];
  let wasDeleted = false;
  /** The instruction of each open field, or undefined once its result has begun. */
  const fields: (string | undefined)[] = [];
  for (const { text, isDeleted } of runs) {
    // The last cell of a row is followed by the row's own mark.
    for (const [piece] of text.matchAll(/\x07\x07|[\0-\x08\v-\x1f]|[^\0-\x08\v-\x1f]+/g)) {
      if (piece === '\x13') fields.push('');
      else if (piece === '\x14') fields.splice(-1, 1, undefined);
      else if (piece === '\x15') paragraph += READING_AID.exec(fields.pop() ?? '')?.[1] ?? '';
      else if (piece === '\r' || piece === '\x07\x07') {
        lines.push(withDeletions(paragraph, deletions));
        [paragraph, deletions] = ['', []];
        // So that a field which never ends cannot hide the rest.
        fields.fill(undefined);
      } else if (fields.at(-1) !== undefined) fields.push((fields.pop() ?? '') + piece);
      else if (fields.every((instruction) => instruction === undefined)) {
        const words = MARKS[piece] ?? piece.replace(/^[\0-\x08\v-\x1f]$/, '');
        if (isDeleted) deletions.push((wasDeleted ? (deletions.pop() ?? '') : '') + words);
        else paragraph += words;
        wasDeleted = isDeleted;
      }
    }
  }
  return [...lines, withDeletions(paragraph, deletions)].join('\n');
}
