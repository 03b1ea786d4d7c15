export type RemovedKind =
  'quote' | 'header' | 'greeting' | 'signature' | 'footer' | 'disclaimer' | 'repeated' | 'attachment';

export interface Line {
  start: number;
  /** Where it goes on after indentation and quote marks; `end` in a blank line. */
  content: number;
  /** Before trailing white space. */
  end: number;
  /** The number of `>` marks. */
  depth: number;
  /** Without one it starts no header, which spares most lines the patterns. */
  hasColon: boolean;
  /** Set where its form alone shows that it is no part of what anyone wrote. */
  kind: RemovedKind | undefined;
  /** Written by someone other than this message's sender, or earlier. */
  quoted: boolean;
  /** Lines between two embedded headers, or two changes of `quoted`, share a number. */
  passage: number;
}

const QUOTE_MARK = 0x3e;
/** Lotus Notes draws boxes around its headers. */
const BOX_MARK = 0x7c;

function isSpace(code: number): boolean {
  return code <= 0x20 || code === 0xa0;
}

/** The text's length where there is none. */
function find(text: string, character: string, from: number): number {
  const found = text.indexOf(character, from);
  return found < 0 ? text.length : found;
}

export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let colon = -1;
  let wideColon = -1;
  for (let start = 0; start <= text.length;) {
    const next = find(text, '\n', start);
    if (colon < start) colon = find(text, ':', start);
    if (wideColon < start) wideColon = find(text, '：', start);
    const hasColon = colon < next || wideColon < next;
    let content = start;
    let end = next;
    let depth = 0;
    while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
    for (; content < end; content++) {
      const code = text.charCodeAt(content);
      if (code === QUOTE_MARK) depth++;
      else if (!isSpace(code) && code !== BOX_MARK) break;
    }
    lines.push({ start, content, end, depth, hasColon, kind: undefined, quoted: false, passage: 0 });
    start = next + 1;
  }
  return lines;
}

export function isBlank(line: Line): boolean {
  return line.content === line.end;
}

/** No line that a mail program writes needs more to be recognised, so no pattern ever sees more. */
const INSPECTED_LENGTH = 240;

export function headOf(text: string, line: Line): string {
  return text.slice(line.content, Math.min(line.end, line.content + INSPECTED_LENGTH));
}

/** Gives `kind` to the lines from `first` to `last`, both included. */
export function markLines(lines: Line[], first: number, last: number, kind: RemovedKind): void {
  for (let index = first; index <= last; index++) lines[index].kind ??= kind;
}

/** The nearest line with content, no more than `reach` lines away in `direction`, or -1. */
export function neighbour(lines: Line[], index: number, direction: 1 | -1, reach = 4): number {
  for (let step = 1; step <= reach; step++) {
    const at = index + step * direction;
    if (at < 0 || at >= lines.length) break;
    if (!isBlank(lines[at])) return at;
  }
  return -1;
}
