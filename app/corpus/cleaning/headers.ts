import { ATTRIBUTION, ATTRIBUTION_START, FIELDS, SEPARATOR } from './header-words.ts';
import { headOf, isBlank, type Line, markLines, neighbour } from './lines.ts';

type Field = keyof typeof FIELDS;

const FIELD_NAMES = Object.keys(FIELDS) as Field[];
const FIELD = new RegExp(
  `[\\u200e\\u200f\\u202a-\\u202e]{0,2}\\*?(?:(${Object.values(FIELDS).join(')|(')}))[ \\t\\u00a0\\u202f]?\\*?[:：]`,
  'iy',
);

/** An itinerary also has From, To and Date, so a header needs one of these pairs. */
const TELLING_PAIRS: [Field, Field][] = [
  ['from', 'subject'],
  ['to', 'subject'],
  ['date', 'subject'],
  ['from', 'sent'],
  ['to', 'copy'],
  ['from', 'technical'],
];

const TIMESTAMP = /\d[/.-]\d\d?[/.-]\d{2,4},? {1,3}\d\d?:\d\d/;
const NAME_LENGTH = 90;
const WRAPPED_FROM = 66;
/** A list of recipients may run over this many lines. */
const MAX_FIELD_LINES = 400;
const COLONS = ':：';
const RULE_MARKS = '-_=';

/** Marks the headers of earlier messages that replying or forwarding left in a body. */
export function markHeaders(text: string, lines: Line[]): void {
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (isBlank(line)) continue;
    if (fieldOf(text, line)) index = markFields(text, lines, index);
    else if (isSeparator(text, line)) markSeparator(text, lines, index);
    else if (line.hasColon && COLONS.includes(text[line.end - 1])) markAttribution(text, lines, index);
  }
}

function startsWith(pattern: RegExp, text: string, line: Line): RegExpExecArray | null {
  pattern.lastIndex = line.content;
  return pattern.exec(text);
}

function isSeparator(text: string, line: Line): boolean {
  return (
    (line.hasColon || RULE_MARKS.includes(text[line.content])) && startsWith(SEPARATOR, text, line) !== null
  );
}

function fieldOf(text: string, line: Line): Field | undefined {
  const match = line.hasColon && startsWith(FIELD, text, line);
  return match ? FIELD_NAMES.find((_, index) => match[index + 1]) : undefined;
}

function markSeparator(text: string, lines: Line[], index: number): void {
  // Notes wraps "Forwarded by … on 03/07/2001 10:41 AM -----".
  const next = lines.at(index + 1);
  const wrapped = text[lines[index].end - 1] !== '-' && next && headOf(text, next).endsWith('---');
  markLines(lines, index, wrapped ? index + 1 : index, 'header');
}

/** Returns the last line that it looked at as a field. */
function markFields(text: string, lines: Line[], first: number): number {
  const seen = new Set<Field | undefined>();
  let last = first;
  for (let next = first; next >= 0; next = nextField(text, lines, last)) {
    seen.add(fieldOf(text, lines[next]));
    last = next;
  }
  const before = neighbour(lines, first, -1);
  const announced = before >= 0 && lines[before].kind === 'header';
  if (announced || TELLING_PAIRS.some((pair) => pair.every((field) => seen.has(field)))) {
    const end = isWrappedSubject(text, lines, last) ? last + 1 : last;
    markLines(lines, seen.has('from') ? first : notesSender(text, lines, first), end, 'header');
  }
  return last;
}

function isWrappedSubject(text: string, lines: Line[], index: number): boolean {
  const [line, rest, after] = [lines[index], lines.at(index + 1), lines.at(index + 2)];
  if (!rest || !after || fieldOf(text, line) !== 'subject' || !isBlank(after)) return false;
  return line.end - line.start >= WRAPPED_FROM && line.end - line.start <= NAME_LENGTH;
}

/** The next field of the same header, past the wrapped value of this one and a few blank lines; or -1. */
function nextField(text: string, lines: Line[], index: number): number {
  const field = fieldOf(text, lines[index]);
  const isList = field === 'to' || field === 'copy' || field === 'technical';
  const limit = Math.min(lines.length, index + 1 + (isList ? MAX_FIELD_LINES : 3));
  let at = index + 1;
  for (; at < limit && !isBlank(lines[at]); at++) {
    if (fieldOf(text, lines[at])) return at;
    if (isSeparator(text, lines[at])) return -1;
  }
  const next = at < limit ? neighbour(lines, at, 1, 2) : -1;
  // After the subject and a blank line comes the body, or the header of yet another message.
  const wrappedIntoBody = field === 'subject' && at > index + 1;
  return next >= 0 && !wrappedIntoBody && fieldOf(text, lines[next]) ? next : -1;
}

/** Notes has no From field: above To stand a name, a time and perhaps "Please respond to". Returns the first. */
function notesSender(text: string, lines: Line[], firstField: number): number {
  for (let at = firstField, steps = 0; steps < 4 && (at = neighbour(lines, at, -1)) >= 0; steps++) {
    const head = headOf(text, lines[at]);
    if (lines[at].kind) return at;
    if (!TIMESTAMP.test(head)) continue;
    const name = /^\d/.test(head) ? neighbour(lines, at, -1, 2) : -1;
    return name >= 0 && lines[name].end - lines[name].content <= NAME_LENGTH ? name : at;
  }
  return firstField;
}

/** "On Monday, 4 May 2015, Ada <ada@example.org> wrote:", which may be wrapped. */
function markAttribution(text: string, lines: Line[], last: number): void {
  const head = headOf(text, lines[last]);
  const next = neighbour(lines, last, 1);
  const quotes = next >= 0 && lines[next].depth > lines[last].depth;
  // In any language, a time of day before a quotation introduces it.
  if (!ATTRIBUTION.test(head) && !(quotes && /\d:\d\d/.test(head))) return;
  for (let first = last; first >= 0 && first > last - 3 && !isBlank(lines[first]); first--) {
    if (!ATTRIBUTION_START.test(headOf(text, lines[first]))) continue;
    markLines(lines, first, last, 'header');
    return;
  }
  // Without a date, "The judge wrote:" is prose unless a quotation follows or it holds an address.
  if (quotes || /\w@\w/.test(head)) markLines(lines, last, last, 'header');
}
