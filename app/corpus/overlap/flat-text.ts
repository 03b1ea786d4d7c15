import { isBlank, type Line } from '../cleaning/lines.ts';
import { UNSPACED } from './passages.ts';

/** A figure, a word, or one sign. Wrapping carries quote marks into a line, so `>` counts only before a figure. */
const TOKEN = new RegExp(
  String.raw`\d+(?:[.,]\d+)+|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+|>(?= ?[\d=\p{Sc}])|[^\s>\|\u200b\ufeff]`,
  'gv',
);

/** A text without its quote marks and wrapping. Every word, figure and sign stays. */
export interface FlatText {
  /** Each token is followed by one space. */
  tokens: string;
  /** From where a paragraph starts in `tokens` to its first line. */
  starts: Map<number, number>;
}

export function flattenLine(line: string): string {
  const tokens = line.normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').match(TOKEN);
  return tokens ? `${tokens.join(' ')} ` : '';
}

/** `flattened` is in step with `lines`. */
export function joinLines(lines: Line[], flattened: string[], keeps: (line: Line) => boolean): FlatText {
  const starts = new Map<number, number>();
  const kept: string[] = [];
  let length = 0;
  lines.forEach((line, index) => {
    if (flattened[index] === '' || !keeps(line)) return;
    if (index === 0 || opensParagraph(lines[index - 1], line)) starts.set(length, index);
    kept.push(flattened[index]);
    length += flattened[index].length;
  });
  return { tokens: kept.join(''), starts };
}

function opensParagraph(previous: Line, line: Line): boolean {
  return (
    isBlank(previous) ||
    previous.passage !== line.passage ||
    previous.kind !== line.kind ||
    line.kind === 'header'
  );
}
