import { markHeaders } from './headers.ts';
import { DISCLAIMER_OPENING, LEGEND, readsAsDisclaimer } from './legends.ts';
import { headOf, isBlank, type Line, markLines, neighbour, type RemovedKind, splitLines } from './lines.ts';

interface Block {
  kind: RemovedKind;
  opening: RegExp;
  /** The block's last line, or -1 if this is no such block after all. */
  end(text: string, lines: Line[], first: number): number;
}

const MAX_SIGNATURE_LINES = 15;
const MAX_DISCLAIMER_LINES = 20;
const LIST_FOOTER = /mailing list|unsubscribe|listinfo/i;

/** What programs add to a message in a form of their own. */
const BLOCKS: Block[] = [
  { kind: 'signature', opening: /^-- ?$/, end: (_, lines, first) => passageEnd(lines, first) },
  { kind: 'signature', opening: /^-----BEGIN PGP (?:SIGNATURE|PUBLIC)/, end: armourEnd },
  {
    kind: 'header',
    opening: /^-----BEGIN PGP SIGNED/,
    end: (_, lines, first) => paragraphEnd(lines, first, 2),
  },
  {
    kind: 'signature',
    opening:
      /^Sent (?:from|by|via|using) .{0,40}(?:iPhone|iPad|Android|BlackBerry|phone|device|Mail\b)[^.]{0,24}(?:\(.*\))?\.?$/i,
    end: sameLine,
  },
  { kind: 'footer', opening: /^[-_]{20,}$/, end: listFooterEnd },
  { kind: 'disclaimer', opening: LEGEND, end: sameLine },
  { kind: 'disclaimer', opening: DISCLAIMER_OPENING, end: disclaimerEnd },
  {
    kind: 'attachment',
    opening: /^(?:-+ next part -+|An? .{4,40} was scrubbed\.\.\.)$/,
    end: (_, lines, first) => paragraphEnd(lines, first, 8),
  },
  {
    kind: 'attachment',
    opening:
      /^(?:[? ]*\[\[[\w ]+\]\]|\[(?:image|cid):.*\]|<<.*\.\w{3,4} ?>>|\(See attached file: .*\)|- .*\.(?:doc|xls|ppt|pdf|htm|gif|jpg|vcf|zip|txt)\w?)$/i,
    end: sameLine,
  },
];
const OPENING_CHARACTERS = '-_[<(?*ACDENPST';

/** The lines of a message, with what can be told about them without looking at any other message. */
export function readLayout(text: string): Line[] {
  const lines = splitLines(text);
  markHeaders(text, lines);
  markPassages(lines);
  lines.forEach((line, index) => {
    if (line.kind || isBlank(line) || !OPENING_CHARACTERS.includes(text[line.content])) return;
    const head = headOf(text, line);
    const block = BLOCKS.find(({ opening }) => opening.test(head));
    if (block) markLines(lines, index, block.end(text, lines, index), block.kind);
  });
  return lines;
}

function markPassages(lines: Line[]): void {
  let [passage, quoted, afterHeader, belowHeader] = [0, false, false, false];
  for (const line of lines) {
    if (line.kind === 'header') afterHeader = true;
    else if (!isBlank(line)) {
      // Outlook and Notes put no marks before the old message: all that follows its header is quoted.
      belowHeader ||= afterHeader && line.depth === 0;
      const nowQuoted = belowHeader || line.depth > 0;
      if (afterHeader || nowQuoted !== quoted) passage++;
      [quoted, afterHeader] = [nowQuoted, false];
    }
    line.quoted = quoted;
    line.passage = passage;
  }
}

function sameLine(_text: string, _lines: Line[], first: number): number {
  return first;
}

/** A signature runs to the end of its writer's text. If that is far, the dashes were only a rule. */
function passageEnd(lines: Line[], first: number): number {
  const { passage, depth } = lines[first];
  let last = first;
  for (let written = 0; written <= MAX_SIGNATURE_LINES; written++) {
    const next = neighbour(lines, last, 1, MAX_SIGNATURE_LINES);
    if (next < 0 || lines[next].kind || lines[next].passage !== passage || lines[next].depth !== depth)
      return last;
    last = next;
  }
  return -1;
}

function paragraphEnd(lines: Line[], first: number, reach: number): number {
  let last = first;
  while (last < first + reach && last + 1 < lines.length) {
    if (isBlank(lines[last + 1]) || lines[last + 1].depth !== lines[first].depth) break;
    last++;
  }
  return last;
}

function listFooterEnd(text: string, lines: Line[], first: number): number {
  const last = paragraphEnd(lines, first, 6);
  const isFooter = lines
    .slice(first, Math.min(last + 1, first + 3))
    .some((line) => LIST_FOOTER.test(headOf(text, line)));
  return isFooter && last < first + 6 ? last : -1;
}

function disclaimerEnd(text: string, lines: Line[], first: number): number {
  const last = paragraphEnd(lines, first, MAX_DISCLAIMER_LINES);
  const isWhole = last < first + MAX_DISCLAIMER_LINES;
  return isWhole && readsAsDisclaimer(text.slice(lines[first].content, lines[last].end)) ? last : -1;
}

function armourEnd(text: string, lines: Line[], first: number): number {
  const length = lines
    .slice(first, first + 60)
    .findIndex((line) => text.startsWith('-----END PGP', line.content));
  return first + Math.max(length, 0);
}
