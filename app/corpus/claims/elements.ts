// Every way of typing a list is first rewritten with semicolons, so that all of them split alike.

const HEADING = /^\s*(?:what\s+is\s+claimed(?:\s+is)?|(?:we|i)\s+claim|claims?(?=\s*[:\n]))\s*:?/i;
const NUMBER = /^\s*(?:[[【]?claim\s*\d+\s?[.):\]】]?|\d+\s?[.):])\s*/i;
const BARE_LIST = /^1([.)]).*\n[ \t]*2\1/s;
const STATUS = /^\((?:original|new|currently amended|previously presented|amended|withdrawn)\)\s*/i;

const LABEL = String.raw`(?:[a-z]|[ivx]{2,4}|\d{1,2}|\d?[a-z]\d?)`;
const MARKER = String.raw`(?:[-–—*+o]\s|[•·▪◦●‣\uf0b7]|(?:\(?${LABEL}\)|\[${LABEL}\])(?=\s*\p{L})|(?:${LABEL}\.|1\.\d{1,2}\.?)(?=\s+\p{L}))`;
const TRANSITION = String.raw`(?:compris(?:ing|es)|consisting(?: essentially)? of)(?: the steps? of|,? in combination)?`;
const LINE_MARKER = new RegExp(String.raw`(?<!\bsteps?\s{0,9})(?:^|\n)[ \t]*${MARKER}`, 'giu');
/** Not the second of “steps (a) and (b)”. */
const INLINE_MARKER = new RegExp(
  String.raw`(?<=^|[:;,]|\band|${TRANSITION})(?<!\([a-z]{1,3}\),?(?: and)?)\s?(?:(?=\()|(?<!\p{L}))${MARKER}|[•▪●]`,
  'giu',
);
const LETTERED = /(?<!\bsteps?) \(?([a-z])\) (?=\p{L})/giu;

/** How a part begins: with a thing, or with a step. */
const OPENER = String.raw`(?:an?|at least|one or more|two|means|(?!(?:compris|includ|hav|be|us|dur|accord)ing)\p{L}{2,}ing)\b`;
const OPENS_PART = new RegExp(String.raw`^(?:and\s+)?(?:${OPENER}|wherein\b)`, 'iu');
const UNFINISHED = /(?:\b(?:an?|the|said|with|in|on|to|by|from|at|is)|-)$/i;
/** In narrower lines one long word leaves a ragged edge. */
const NARROW = 40;
const COMMA = new RegExp(String.raw`,\s(?:and\s)?(?=${OPENER})`, 'iu');
const PREAMBLE = new RegExp(String.raw`^[^:;]*?\b${TRANSITION}(?![^;]*:)`, 'i');
const LOOSE_PREAMBLE = /^[^:;]*?\b(?:including|includes|having(?=.*;))\b(?![^;]*:)/i;
/** Not the semicolon of “(12; 14)”. */
const BOUNDARY = /;(?!\s?\d[\w\s,;'-]{0,30}\))|[；：]|:(?!\d)|(?<=\p{L}{4}|\))\.\s(?=\p{Lu})/u;
const CONDITION = /\s(?=(?:wherein|whereby|characteri[sz]ed\s(?:in\sthat|by))\b)/i;
/** A piece that says nothing without the next. */
const LEAD_IN =
  /^(?:(?:and|the|said|further|method|apparatus|system|device|comprising|wherein|whereby|characteri[sz]ed|in|that|by)\b[\s,]*)+$/i;

/** Wrapped lines are of about one length, and begin and end with any word. */
function isList(lines: string[]): boolean {
  if (lines.length < 3 || lines.some((line) => UNFINISHED.test(line))) return false;
  const [preamble, ...parts] = lines;
  const width = lines.reduce((longest, { length }) => Math.max(longest, length), 0);
  const isRagged = width > NARROW && parts.slice(0, -1).some(({ length }) => length < width / 2);
  const endInCommas = parts.slice(0, -1).every((line) => /,(?: and)?$/.test(line));
  return (
    (preamble.endsWith(':') && (isRagged || endInCommas)) || parts.every((line) => OPENS_PART.test(line))
  );
}

/** A wrapped line may begin with a reference numeral, but those do not count up from 1. */
function hasMarkedLines(text: string): boolean {
  const labels = (text.match(LINE_MARKER) ?? []).map((marker) => marker.replace(/[\s().[\]]/g, ''));
  return labels.length > 1 && /^(?:a b|i ii|1 2|11 12|1a 1b|a1 a2|\W|o o)/i.test(labels.join(' '));
}

function markLines(text: string): string {
  if (hasMarkedLines(text)) return text.replace(LINE_MARKER, '; ');
  const lines = text.split(/\s*\n\s*/);
  return !text.includes(';') && isList(lines) ? lines.join('; ') : text;
}

/** “(a) … (b) …” with no punctuation between. */
function markLetters(text: string): string {
  const letters = [...text.matchAll(LETTERED)].map(([, letter]) => letter.toLowerCase()).join('');
  return letters.length > 1 && 'abcdefghijklmnopqrstuvwxyz'.startsWith(letters)
    ? text.replace(LETTERED, '; ')
    : text;
}

function tidy(piece: string): string {
  return piece.replace(/^[\s,]*(?:(?:and|or)\b[\s,]*)?/i, '').replace(/(?:[\s,.。]|\b(?:and|or)\b)+$/i, '');
}

/** The preamble and then the parts of one claim, without their letters, bullets and joining words. */
export function splitElements(claim: string): string[] {
  const typed = claim.replace(/\r\n?/g, '\n').replace(HEADING, '').trim();
  // In a bare list, the first number is that of a part.
  const bare =
    BARE_LIST.test(typed) && hasMarkedLines(typed) ? typed : typed.replace(NUMBER, '').replace(STATUS, '');
  const line = markLines(bare.trim())
    .replace(/(?<=\p{L}-)\n\s*(?!(?:or|and|to)\s)(?=\p{L})/gu, '')
    .replace(/\s+/g, ' ');
  const marked = markLetters(/: [-–*] /.test(line) ? line.replace(/ [-–*] (?=\p{L})/gu, '; ') : line).replace(
    INLINE_MARKER,
    '; ',
  );
  const [preamble = ''] = PREAMBLE.exec(marked) ?? LOOSE_PREAMBLE.exec(marked) ?? [];
  const parts = [preamble, ...marked.slice(preamble.length).split(BOUNDARY)].filter(
    (part) => tidy(part) !== '',
  );
  // Beside semicolons, commas only list the features of one part.
  const listed =
    parts.length > 2
      ? parts
      : parts.flatMap((part, at) => (at === parts.length - 1 ? part.split(COMMA) : part));
  const elements: string[] = [];
  let leadIn = '';
  for (const piece of listed.flatMap((part) => part.split(CONDITION)).map(tidy)) {
    if (!/[\p{L}\p{N}]/u.test(piece)) continue;
    if (LEAD_IN.test(piece)) {
      leadIn += `${piece} `;
    } else {
      elements.push(leadIn + piece);
      leadIn = '';
    }
  }
  return elements;
}
