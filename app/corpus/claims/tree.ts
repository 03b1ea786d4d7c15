import type { Claim, ClaimNode } from '../../protocol/claims.ts';

/** `3.`, `3)`, `Claim 3:`, `[Claim 3]` or the range `3-7.`, before a word. */
const NUMBER =
  /(?<![\p{L}\p{N}(-])(?:[[【]?(?:claim|請求項)\s*)?(\d{1,3})(?:\s*\.?\s*[-–]\s*(\d{1,3}))?\s?[.):\]】、．]\s*(?=[\p{L}([])/giu;
/** What stands before a number that belongs to a sentence, or to a list within a claim. */
const MID_CLAIM = /(?:[;,]|\b(?:claims?|figs?\.?|and|or|to|of|(?:compris|includ|hav)(?:ing|es):?|of:))\s*$/i;
const HEADING = /(?:^|\n)[ \t]*C(?:laims|LAIMS?)\s*$/;
const WHOLE_CLAIM = /^[^.;]*\b(?:claims?|comprising)\b/i;
const FULL_STOP = /(?:[.。]["”)]?|(?:cancell?ed|deleted)\))\s*$/i;
const OPENING = /^(?:An?|The|In|Use|Method|Apparatus|System|Device)\b/;
const DEPENDENT = /^(?:An?|The)\b[^.;]*\bclaim\s*\d/;
const CANCELLED = /^[^\p{L}]*(?:claims?[^\p{L}]*)?(?:cancell?ed|deleted)[^\p{L}]*$/iu;
/** Scans have “claim l” for “claim 1”. */
const REFERENCE =
  /(?:\bclaims?|anspr[uü]che?n?|revendications?|reivindicaci[oó]n(?:es)?|权利要求|請求項)\s*((?:\d+|l\b)(?:\s*(?:(?:[,–-]|or|and|to|through|claims?|oder|bis|ou|à)\s*){1,3}\d+)*)/giu;
const RANGE = /(\d+)(?:\s*(?:[–-]|to|through|bis|à)\s*(?:claim\s*)?(\d+))?/gi;
const ANY_EARLIER =
  /\b(?:preceding|previous|foregoing|above)\s+claims?|claims?\s+above|vorher\p{L}+\s+anspr|revendications\s+précédentes/iu;
const NAMES_CLAIM = /\b(?:of|in|to)\s+claims?\b/i;
const THE_LAST = /\bthe\s+(?:preceding|previous)\s+claim\b/i;
const CONTEXT_CHARACTERS = 120;

interface Start {
  number: number;
  /** Of a range, or else `number`. */
  last: number;
  start: number;
}

function numberedStarts(text: string): Start[] {
  const starts: Start[] = [];
  // How far a numbered list within the current claim has come.
  let listed = 0;
  for (const { 0: label, 1: first, 2: last = first, index } of text.matchAll(NUMBER)) {
    const number = Number(first);
    const previous = starts.at(-1)?.last;
    const before = text.slice(Math.max(0, index - CONTEXT_CHARACTERS), index);
    const after = text.slice(index + label.length, index + label.length + CONTEXT_CHARACTERS);
    // A claim may end in the wrong mark, and the next then gives itself away.
    const isMispunctuated = /[;,]\s*$/.test(before) && DEPENDENT.test(after);
    const inClaim = MID_CLAIM.test(before) && !isMispunctuated && !HEADING.test(before);
    const inList =
      number === listed + 1 &&
      (number === 1 ? previous !== undefined && /:\s*$/.test(before) : !WHOLE_CLAIM.test(after));
    if (inList) listed = number;
    if (inList || inClaim || /\d\.$/.test(before) || number <= (previous ?? 0)) continue;
    const [stopped, opens] = [FULL_STOP.test(before), OPENING.test(after)];
    const fits =
      previous === undefined
        ? before.trim() === '' || (number === 1 && opens)
        : (number === previous + 1 && (stopped || opens)) ||
          (stopped && (opens || /^\(\p{L}{3}/u.test(after)));
    if (!fits) continue;
    starts.push({ number, last: Number(last), start: index });
    listed = 0;
  }
  return starts;
}

/** Some sources give a claim a line, without its number. */
function lineStarts(text: string): Start[] {
  return [...text.matchAll(/(?:^\s*|\.[ \t\r]*\n\s*)(?=\S)/g)].map(({ 0: gap, index }, at) => ({
    number: at + 1,
    last: at + 1,
    start: index + gap.length,
  }));
}

function referencesIn(text: string, earlier: number[]): number[] {
  const ranges = [...text.matchAll(REFERENCE)].flatMap(([, numbers]) => [
    ...numbers.replace(/^l/i, '1').matchAll(RANGE),
  ]);
  if (ranges.length > 0)
    return earlier.filter((number) =>
      ranges.some(([, from, to = from]) => number >= Number(from) && number <= Number(to)),
    );
  if (THE_LAST.test(text)) return earlier.slice(-1);
  return ANY_EARLIER.test(text) ? earlier : [];
}

function claimsAt(text: string, starts: Start[]): Claim[] {
  const earlier: number[] = [];
  return starts.map(({ number, start }, at) => {
    const own = text.slice(start, starts.at(at + 1)?.start).trimEnd();
    const cancelled = CANCELLED.test(own);
    const dependsOn = cancelled ? [] : referencesIn(own, [...earlier]);
    const refers = dependsOn.length > 0 || (at > 0 && NAMES_CLAIM.test(own));
    earlier.push(number);
    return {
      number,
      start,
      end: start + own.length,
      independent: !refers && !cancelled,
      dependsOn,
      cancelled,
    };
  });
}

/** The numbered claims in a text, which may begin with something else. */
export function numberedClaims(text: string): Claim[] {
  return claimsAt(text, numberedStarts(text));
}

/** Of a text that holds nothing but claims. */
export function splitClaims(text: string): Claim[] {
  const numbered = numberedClaims(text);
  return numbered.length > 0 ? numbered : claimsAt(text, lineStarts(text));
}

/** The independent claims in their order, and then the cancelled ones. */
export function claimTree(text: string): ClaimNode[] {
  const nodes = new Map<number, ClaimNode>();
  const roots: ClaimNode[] = [];
  for (const claim of splitClaims(text)) {
    const node = { ...claim, dependents: [] };
    const isRoot = claim.independent || claim.cancelled;
    const parent = isRoot
      ? undefined
      : (nodes.get(claim.dependsOn[0]) ?? roots.findLast(({ independent }) => independent));
    (parent?.dependents ?? roots).push(node);
    nodes.set(claim.number, node);
  }
  return roots.toSorted((first, second) => Number(first.cancelled) - Number(second.cancelled));
}
