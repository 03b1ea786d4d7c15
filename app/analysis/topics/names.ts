// A name has up to three parts. Each is a term that marks the node, widened to the phrase in which it usually stands.

import type { MarkingTerm } from './keywords.ts';

export interface Word {
  term: number;
  spelling: string;
}

/** A document's stretches of words that no punctuation or stop word interrupts. */
export type Passages = Word[][];

export interface NamedNode {
  /** The best first. */
  terms: MarkingTerm[];
  /** Some of its documents. */
  sample: Passages[];
}

/** Of a node's documents, for each part of its name. */
export const LEAST_SHARE = 0.2;
const PARTS = 3;
/** A longer phrase must be a whole passage, or it would be cut out of one at random. */
const PHRASE_WORDS = { within: 3, whole: 4 };
/** Of the sampled documents that have the term. */
const USUAL = 0.5;

/** The names of siblings, empty where no term is common enough. Each starts with what fits no sibling better. */
export function nameSiblings(siblings: NamedNode[], words: readonly string[]): string[] {
  const owners = new Map<number, MarkingTerm>();
  for (const marking of siblings.flatMap(({ terms }) => terms))
    if (marking.fit > (owners.get(marking.term)?.fit ?? 0)) owners.set(marking.term, marking);
  const taken = new Set<string>();
  return siblings.map(({ terms, sample }) => {
    const own = terms.find((marking) => owners.get(marking.term) === marking);
    const used = new Set<number>();
    const parts: string[] = [];
    for (const marking of own ? [own, ...terms] : terms) {
      if (parts.length >= PARTS && !taken.has(parts.join(', '))) break;
      if (used.has(marking.term)) continue;
      const phrase = usualPhrase(marking, sample, used) ?? [
        usualWord(marking.term, sample, words[marking.term]),
      ];
      for (const { term } of phrase) used.add(term);
      parts.push(spell(phrase));
    }
    const name = parts.join(', ');
    if (taken.has(name)) return '';
    taken.add(name);
    return name;
  });
}

function spell(phrase: Word[]): string {
  return phrase.map(({ spelling }) => spelling).join(' ');
}

/** The corpus's spelling, unless the sample only has others of that stem: Cooper is not cooperation. */
function usualWord(term: number, sample: Passages[], spelling: string): Word {
  const uses = Map.groupBy(
    sample.flat(2).filter((word) => word.term === term),
    (word) => word.spelling.toLowerCase(),
  );
  if (uses.size === 0 || uses.has(spelling.toLowerCase())) return { term, spelling };
  return [...uses.values()].reduce((best, alike) => (alike.length > best.length ? alike : best))[0];
}

function usualPhrase(
  { term, share }: MarkingTerm,
  sample: Passages[],
  used: Set<number>,
): Word[] | undefined {
  const holders = sample
    .map((passages) => passages.filter((passage) => passage.some((word) => word.term === term)))
    .filter((passages) => passages.length > 0);
  const uses = holders.flatMap((passages, document) =>
    passages
      .flatMap((passage) => phrasesAround(passage, term))
      .filter((phrase) => !phrase.some((word) => used.has(word.term)))
      .map((phrase) => ({ phrase, document })),
  );
  // One document is added to the need, since a sample this small often flatters a phrase.
  const needed =
    1 + Math.max(holders.length * Math.max(USUAL, LEAST_SHARE / share), sample.length * LEAST_SHARE);
  const usual = [...Map.groupBy(uses, ({ phrase }) => phrase.map((word) => word.term).join()).values()]
    .map((alike) => ({ alike, documents: new Set(alike.map(({ document }) => document)).size }))
    .filter(({ documents }) => documents >= needed)
    .sort((a, b) => b.alike[0].phrase.length - a.alike[0].phrase.length || b.documents - a.documents);
  // Headings and the starts of sentences have capitals that the phrase does not.
  const capitals = (phrase: Word[]): number => spell(phrase).match(/\p{Lu}/gu)?.length ?? 0;
  return usual
    .at(0)
    ?.alike.map(({ phrase }) => phrase)
    .reduce((best, phrase) => (capitals(phrase) < capitals(best) ? phrase : best));
}

function phrasesAround(passage: Word[], term: number): Word[][] {
  const phrases = passage.length === PHRASE_WORDS.whole ? [passage] : [];
  passage.forEach((word, at) => {
    if (word.term !== term) return;
    for (let length = 2; length <= PHRASE_WORDS.within; length++)
      for (let start = Math.max(0, at - length + 1); start <= Math.min(at, passage.length - length); start++)
        phrases.push(passage.slice(start, start + length));
  });
  return phrases.filter((phrase) => new Set(phrase.map((word) => word.term)).size === phrase.length);
}
