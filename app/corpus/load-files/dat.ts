// Concordance's table: U+0014 between cells, þ around them, and ® for a line break.

import type { ImportRequest } from '../../protocol/importing.ts';
import type { Source } from '../sources/source.ts';
import { type Row, SAMPLE_ROWS } from '../tables/grid.ts';
import type { Table } from '../tables/table.ts';
import { encodingFault, headText, textBlocks } from '../tables/text.ts';

export const DAT_FORMAT = 'Concordance DAT';

const SEPARATOR = '\x14';
const QUOTE = 'þ';
const TITLE_LINES = 10;
/** A header begins with þ, whose bytes tell the encoding where no byte-order mark does. */
const ENCODINGS = new Map([
  ['fe00', 'utf-16le'],
  ['00fe', 'utf-16be'],
]);

function encodingOf({ head }: Source): string {
  return (
    ENCODINGS.get(head.toString('hex', 0, 2)) ??
    (head.subarray(0, 512).includes(0xfe) ? 'windows-1252' : 'utf-8')
  );
}

/** Undefined where the last cell is not closed. Many programs do not double a þ, so only one at a cell's end closes it. */
function cellsOf(line: string): string[] | undefined {
  const cells: string[] = [];
  let open: string | undefined;
  for (const piece of line.split(SEPARATOR)) {
    const cell = open === undefined ? piece.trimStart() : open + SEPARATOR + piece;
    const trimmed = cell.trimEnd();
    const isQuoted = cell.startsWith(QUOTE);
    open = isQuoted && (trimmed.length === 1 || !trimmed.endsWith(QUOTE)) ? cell : undefined;
    if (open !== undefined) continue;
    const value = isQuoted ? trimmed.slice(1, -1).replaceAll(QUOTE + QUOTE, QUOTE) : cell;
    cells.push(value.replaceAll('®', '\n').trim());
  }
  return open === undefined ? cells : undefined;
}

/** A title may stand above it. */
const isHeader = (cells: string[]): boolean => cells.filter(Boolean).length > 1;

/** Takes whole lines. A cell may run over several, unless the next is a whole row. */
class DatSplitter {
  columns: string[] | undefined;
  #line = 0;
  #open: { number: number; text: string } | undefined;

  push(block: string): Row[] {
    const rows: Row[] = [];
    for (const line of block.replace(/\n$/, '').split('\n')) {
      this.#line++;
      if (this.#open && cellsOf(line)?.length === this.columns?.length) rows.push(...this.end());
      const number = this.#open?.number ?? this.#line;
      const text = this.#open ? `${this.#open.text}\n${line}` : line;
      const cells = this.#open && !line.includes(QUOTE) ? undefined : cellsOf(text);
      this.#open = cells ? undefined : { number, text };
      // Old programs end a file with Ctrl-Z.
      if (!cells?.some((cell) => cell !== '' && cell !== '\x1a')) continue;
      if (!this.columns) this.columns = isHeader(cells) ? cells : undefined;
      else if (cells.join() !== this.columns.join()) rows.push(this.#row(number, cells, this.columns.length));
    }
    return rows;
  }

  end(): Row[] {
    const open = this.#open;
    this.#open = undefined;
    return open ? [{ number: open.number, cells: [], problem: 'A þ opens a cell that is not closed.' }] : [];
  }

  #row(number: number, cells: string[], width: number): Row {
    if (cells.length >= width && !cells.slice(width).some(Boolean)) return { number, cells };
    return { number, cells, problem: `The row has ${cells.length} cells where the load file has ${width}.` };
  }
}

/** Undefined where the source is no DAT. */
export function datTable(source: Source, request: ImportRequest): Table | undefined {
  if (!source.head.subarray(0, 512).includes(SEPARATOR)) return undefined;
  const encoding = request.encoding ?? encodingOf(source);
  const head = headText(source, encoding).trimStart();
  // Only under this name, since a message may quote a load file below its first lines.
  const lines = head.split('\n', /\.dat$/i.test(source.path) ? TITLE_LINES + 1 : 1);
  const header = (lines.find((line) => line.includes(SEPARATOR)) ?? '').trimEnd();
  const names = header.split(SEPARATOR);
  if (names.length < 2 || names.some((name) => /[\p{Cc}\ufffd]/u.test(name))) return undefined;
  if (!header.startsWith(QUOTE) && !names.every((name) => /^[\w #./()-]+$/.test(name))) return undefined;
  const splitter = new DatSplitter();
  const sample = splitter.push(head.slice(0, head.lastIndexOf('\n') + 1 || undefined));
  return {
    format: DAT_FORMAT,
    typed: false,
    source,
    columns: splitter.columns ?? [],
    headed: true,
    preamble: 0,
    sample: sample.slice(0, SAMPLE_ROWS),
    encodingFault: encodingFault(source, encoding),
    position: (row) => `line ${row.number}`,
    async *rows() {
      const whole = new DatSplitter();
      for await (const block of textBlocks(source, encoding)) yield whole.push(block);
      yield whole.end();
    },
  };
}
