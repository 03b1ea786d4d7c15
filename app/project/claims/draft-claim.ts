import { splitElements } from '../../corpus/claims/elements.ts';
import { numberedClaims } from '../../corpus/claims/tree.ts';
import { type ChartRequest, type Claim, MAX_ELEMENTS } from '../../protocol/claims.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Draft } from '../../protocol/suggestion.ts';

export interface DraftClaim {
  claim: number;
  claims: number[];
  elements: string[];
}

/** “The probe of claim 1”, which its parent's elements stand for. */
const BACK_REFERENCE = /^.*?\bclaims?\b(?:[\s,\d–-]|\b(?:or|and|to|claim)\b)*/i;

/** A dependent claim has all the elements of the claim that it depends on. */
function elementsOf(text: string, claims: Claim[], { start, end, dependsOn }: Claim): string[] {
  const own = splitElements(text.slice(start, end));
  const parent = claims.find(({ number }) => number === dependsOn[0]);
  if (!parent) return own;
  const added = own.map((element, at) => (at === 0 ? element.replace(BACK_REFERENCE, '') : element));
  return [
    ...elementsOf(text, claims, parent),
    ...added.filter((element) => !/^(?:further )?(?:comprising)?$/i.test(element)),
  ];
}

/** A draft without numbered claims is one claim. */
export function readDraftClaim(draft: Draft, { claim: asked, element }: ChartRequest): DraftClaim {
  const text = draft.claims || draft.text;
  const numbered = numberedClaims(text).filter(({ cancelled }) => !cancelled);
  const all =
    numbered.length > 0
      ? numbered
      : [{ number: 1, start: 0, end: text.length, independent: true, dependsOn: [], cancelled: false }];
  const claims = all.map(({ number }) => number);
  const chosen = all.find(({ number }) => number === (asked ?? claims[0]));
  if (!chosen)
    throw new SkeinError('input', `The draft has no claim ${String(asked)}; it has ${claims.join(', ')}.`);
  const elements = element.length > 0 ? element : elementsOf(text, all, chosen);
  if (elements.length === 0) throw new SkeinError('input', 'The draft has no claim to chart.');
  if (elements.length > MAX_ELEMENTS)
    throw new SkeinError(
      'limit',
      `The text has ${elements.length} parts, and a chart at most ${MAX_ELEMENTS}; give one claim, or number the claims.`,
    );
  return { claim: chosen.number, claims, elements };
}
