import { MAX_MESSAGE_BYTES } from '../../protocol/limits.ts';
import type { MboxFrame } from '../../protocol/originals.ts';
import type { Chunks } from '../sources/content.ts';
import { looksLikeBrokenMessage } from './broken-headers.ts';
import { looksLikeMessage, readHeaders } from './headers.ts';

/** One message with its `From ` line. */
interface Piece {
  parts: Buffer[];
  length: number;
}

const FROM_LINE = /\n(>?)(>*From )/g;
const MARKER = Buffer.from('\nFrom ');
/** How far past a `From ` line the splitter looks for headers. */
const LOOKAHEAD = 16 * 1024;
const LONGEST_SEPARATOR = 1000;
const DATED_SEPARATOR = /\d:\d\d.*\d{4}|\d{4}.*\d:\d\d/;
const BARE_SEPARATOR = /^From \S*\s*$/;
/** Begins a patch made by git, which people paste into their messages. */
const PATCH_SEPARATOR = /^From [0-9a-f]{40} Mon Sep 17 00:00:00 2001/;

export function startsMbox(text: string): boolean {
  const rest = text.slice(text.indexOf('\n') + 1);
  if (text.startsWith('From ')) return looksLikeMessage(rest, 1) || looksLikeBrokenMessage(rest);
  // One stray line may stand before the first separator, but not a table's header or the opening of its cell.
  const afterStray = /^(?![^\n]*From )[^\n":\0]*\n[\r\n]*(?=From )/.exec(text)?.[0].length;
  return afterStray !== undefined && isSeparator(Buffer.from(text, 'latin1'), afterStray, false);
}

/** Only one after an empty line counts, since a bounce may quote a separator among its headers. */
export function holdsSeparator(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(MARKER); at >= 0; at = bytes.indexOf(MARKER, at + 1)) {
    if (trailingGap(bytes.subarray(0, at + 1)) > 0 && isSeparator(bytes, at + 1, false)) return true;
  }
  return false;
}

/** What follows the sender, who may be `ada at example.org` or a quoted name. */
export function dateOfSeparator(separator: string): string {
  const start = separator.search(
    / (?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:[A-Z][a-z]{2} +\d|\d)|\d{4}-\d\d-)/,
  );
  return start < 0 ? '' : separator.slice(start).replace(/ remote from .*/, '');
}

/** The messages of an mbox, each apart from its `From ` line; undefined stands for one above the size limit. */
export async function* splitMbox(
  chunks: Chunks,
  sizeLimit: number = MAX_MESSAGE_BYTES,
): AsyncIterable<{ frame: MboxFrame; bytes: Buffer } | undefined> {
  for await (const piece of joinCounted(piecesOf(chunks, sizeLimit), sizeLimit)) {
    // Empty lines before the first message are a piece of their own.
    if (piece && !piece.includes('From ')) continue;
    yield piece && unframe(piece);
  }
}

function unframe(piece: Buffer): { frame: MboxFrame; bytes: Buffer } {
  const start = contentStart(piece);
  const end = Math.max(start, piece.length - trailingGap(piece));
  const { bytes, unquoted } = unquote(piece.subarray(start, end));
  const separator = piece.toString('latin1', piece.indexOf('From '), start);
  const gap = piece.toString('latin1', end);
  return { bytes, frame: { separator, unquoted, gap: gap === '\n' ? undefined : gap } };
}

async function* piecesOf(chunks: Chunks, sizeLimit: number): AsyncIterable<Buffer | undefined> {
  let piece: Piece = { parts: [], length: 0 };
  let pending: Buffer = Buffer.alloc(0);
  let holdsPatches: boolean | undefined;
  const append = (part: Buffer): void => {
    piece.length += part.length;
    if (piece.length > sizeLimit) piece.parts = [];
    else piece.parts.push(part);
  };
  const take = (): Buffer | undefined => {
    const { parts, length } = piece;
    piece = { parts: [], length: 0 };
    if (length > sizeLimit) return undefined;
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
  };
  /** Splits what is pending, but for the last `kept` bytes, where a separator could not be judged yet. */
  function* split(kept: number): Iterable<Buffer | undefined> {
    holdsPatches ??= PATCH_SEPARATOR.test(pending.toString('latin1', 0, LONGEST_SEPARATOR));
    const end = pending.length - kept;
    let start = 0;
    for (let at = pending.indexOf(MARKER); at >= 0 && at < end; at = pending.indexOf(MARKER, at + 1)) {
      if (!isSeparator(pending, at + 1, holdsPatches)) continue;
      append(pending.subarray(start, at + 1));
      start = at + 1;
      yield take();
    }
    append(pending.subarray(start, end));
    pending = pending.subarray(end);
  }
  try {
    for await (const chunk of chunks) {
      pending = Buffer.concat([pending, chunk]);
      if (pending.length > 2 * LOOKAHEAD) yield* split(LOOKAHEAD);
    }
  } catch (error) {
    // Every message but the one that the fault interrupted is whole.
    yield* split(0);
    throw error;
  }
  yield* split(0);
  yield take();
}

/** A separator has a date or next to nothing, and headers follow it. Prose that starts with "From" has neither. */
function isSeparator(bytes: Buffer, start: number, holdsPatches: boolean): boolean {
  const lineLength = bytes.subarray(start, start + LONGEST_SEPARATOR).indexOf(0x0a);
  if (lineLength < 0) return false;
  const line = bytes.toString('latin1', start, start + lineLength);
  if (PATCH_SEPARATOR.test(line) && !holdsPatches) return false;
  const isDated = DATED_SEPARATOR.test(line);
  if (!isDated && !BARE_SEPARATOR.test(line)) return false;
  const follows = (length: number): boolean =>
    looksLikeMessage(bytes.toString('latin1', start + lineLength + 1, start + length), isDated ? 1 : 2);
  return (
    follows(2 * LONGEST_SEPARATOR) ||
    follows(LOOKAHEAD - 1) ||
    (isDated &&
      looksLikeBrokenMessage(bytes.toString('latin1', start + lineLength + 1, start + LOOKAHEAD - 1)))
  );
}

/**
 * In mboxcl2 nothing is escaped and Content-Length tells where a body ends. Other programs leave stale
 * lengths behind, so one is believed only where it ends exactly at a separator.
 */
async function* joinCounted(
  pieces: AsyncIterable<Buffer | undefined>,
  sizeLimit: number,
): AsyncIterable<Buffer | undefined> {
  let held: Buffer[] = [];
  let missing = 0;
  for await (const piece of pieces) {
    if (held.length > 0 && piece && piece.length <= missing + 2) {
      held.push(piece);
      missing -= piece.length;
      if (missing <= 0) yield Buffer.concat(held.splice(0));
      continue;
    }
    yield* held;
    missing = piece ? missingBytes(piece) : 0;
    held = piece && missing > 0 && piece.length + missing <= sizeLimit ? [piece] : [];
    if (held.length === 0) yield piece;
  }
  yield* held;
}

function missingBytes(piece: Buffer): number {
  const start = contentStart(piece);
  if (!piece.subarray(start, start + LOOKAHEAD).includes('\nContent-Length:')) return 0;
  const { headers, end } = readHeaders(piece.toString('latin1', start, start + LOOKAHEAD));
  const bodyStart = piece.indexOf(0x0a, start + end) + 1;
  return Number(headers.get('content-length')?.[0] ?? 0) - (piece.length - bodyStart);
}

function contentStart(piece: Buffer): number {
  return piece.indexOf(0x0a, piece.indexOf('From ')) + 1;
}

/** The length of the empty line that stands between messages and belongs to neither. */
function trailingGap(piece: Buffer): number {
  return /\n(\r?\n)$/.exec(piece.toString('latin1', piece.length - 3))?.[1].length ?? 0;
}

/** Undoes an mbox's quoting, and tells which lines had none. */
function unquote(quoted: Buffer): { bytes: Buffer; unquoted?: number[] } {
  if (!quoted.includes('>From ') && !quoted.includes('\nFrom ')) return { bytes: quoted };
  const unquoted: number[] = [];
  let count = 0;
  const text = quoted.toString('latin1').replace(FROM_LINE, (_, quote: string, line: string) => {
    if (!quote) unquoted.push(count);
    count++;
    return `\n${line}`;
  });
  return { bytes: Buffer.from(text, 'latin1'), unquoted: unquoted.length > 0 ? unquoted : undefined };
}
