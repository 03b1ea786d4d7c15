// A name has up to three parts, each a word or a phrase. Clusters, topics and matters are named alike.

import { AND_OTHERS } from '../../wording/own-names.ts';
import type { NamePart } from './name-parts.ts';

export interface NamedNode {
  id: number;
  size: number;
  /** The best first. */
  parts: NamePart[];
  /** In place of a name from its words. */
  given?: string;
  children: NamedNode[];
}

/** Of a node's documents, for the first part of its name, and for the others. */
export const LEAST_SHARE = 0.2;
export const LEAST_FURTHER_SHARE = 0.12;
const PARTS = 3;
/** Two words are akin if they start with so many of the same letters, or with all of the shorter one's. */
const AKIN_LETTERS = { least: 5, most: 7 };
/** No further part is added that makes a name longer, or that scores less against the first. */
const MOST_CHARACTERS = 56;
const LEAST_RELATIVE_SCORE = 0.2;
/** A first name or a general word is no further part. */
const LEAST_TELLING = 0.25;
/** For a part that the parent's name has, or that fits a sibling better. */
const SHARED_WEIGHT = 0.5;
/** In a node with children, a part that fits worse is too general, and the names of the largest children say more. */
const LEAST_FIT = { first: 0.13, further: 0.2 };

/** By id, for the siblings and their descendants. A name is empty where nothing is common enough. */
export function nameNodes(siblings: NamedNode[]): Map<number, string> {
  const names = new Map<number, string>();
  nameSiblings(siblings, [], names);
  return names;
}

/** Gives the parts of each one's name. */
function nameSiblings(siblings: NamedNode[], above: NamePart[], names: Map<number, string>): NamePart[][] {
  const bestFits = new Map<string, number>();
  for (const part of siblings.flatMap(({ parts }) => parts))
    bestFits.set(keyOf(part), Math.max(part.fit, bestFits.get(keyOf(part)) ?? 0));
  const inherited = new Set(above.map(keyOf));
  const isOwn = (part: NamePart): boolean => part.fit === bestFits.get(keyOf(part));
  const worth = (part: NamePart): number =>
    part.score * (isOwn(part) && !inherited.has(keyOf(part)) ? 1 : SHARED_WEIGHT);
  const [leads, taken] = [new Set<string>(), new Set<string>()];
  return siblings.map(({ id, parts, given, children }) => {
    const fitsEnough = ({ fit }: NamePart, least: number): boolean => children.length < 2 || fit >= least;
    const ranked = parts
      .filter(({ share }) => share >= LEAST_FURTHER_SHARE)
      .sort((a, b) => worth(b) - worth(a));
    const common = ranked.filter((part) => isCommon(part) && fitsEnough(part, LEAST_FIT.first));
    const isTelling = (part: NamePart): boolean => worth(part) >= LEAST_RELATIVE_SCORE * worth(common[0]);
    const lead = common.find((part) => !leads.has(keyOf(part)) && isTelling(part)) ?? common.at(0);
    const further = (part: NamePart): boolean =>
      isTelling(part) && fitsEnough(part, LEAST_FIT.further) && part.telling > LEAST_TELLING;
    const own = lead ? assemble([lead, ...ranked.filter(further)]) : [];
    const below = nameSiblings(children, own, names)
      .flatMap((name, at) =>
        name.slice(0, 1).map((part) => ({
          part,
          weight: children[at].size * Math.sqrt(part.share * part.fit) * part.telling,
        })),
      )
      .filter(({ part }) => !lead || part.telling > LEAST_TELLING)
      .sort((a, b) => b.weight - a.weight)
      .map(({ part }) => part);
    const chosen = setApart(
      assemble([...own, ...below, ...(lead ? [] : ranked)]),
      [...ranked, ...below],
      taken,
    );
    if (given === undefined && chosen.length > 0) {
      leads.add(keyOf(chosen[0]));
      taken.add(spell(chosen));
    }
    const isMixture = own.length === 0 && chosen.length > 0;
    names.set(id, given ?? (isMixture ? `${spell(chosen)}, ${AND_OTHERS}` : spell(chosen)));
    return given === undefined ? chosen : [];
  });
}

/** The first few that share no word. */
function assemble(wanted: NamePart[]): NamePart[] {
  const chosen: NamePart[] = [];
  for (const part of wanted) {
    const fits = chosen.length === 0 || spell([...chosen, part]).length <= MOST_CHARACTERS;
    if (chosen.length < PARTS && fits && isNew(part, chosen)) chosen.push(part);
  }
  return chosen;
}

/** With as many `spare` parts as make it unlike the names that are taken, or else empty. */
function setApart(name: NamePart[], spare: NamePart[], taken: Set<string>): NamePart[] {
  const chosen = [...name];
  for (const part of spare) if (taken.has(spell(chosen)) && isNew(part, chosen)) chosen.push(part);
  return taken.has(spell(chosen)) ? [] : chosen;
}

function isCommon({ share }: NamePart): boolean {
  return share >= LEAST_SHARE;
}

/** “Luncheon” adds nothing to “lunch”, nor “neighbors” to “neighbour”. */
function isNew({ terms, text }: NamePart, chosen: NamePart[]): boolean {
  const isAkin = (other: string): boolean => {
    const length = Math.min(AKIN_LETTERS.most, text.length, other.length);
    const start = (word: string): string => word.slice(0, length).toLowerCase();
    return length >= AKIN_LETTERS.least && !`${text}${other}`.includes(' ') && start(text) === start(other);
  };
  return !chosen.some((part) => isAkin(part.text) || part.terms.some((term) => terms.includes(term)));
}

function keyOf({ terms }: NamePart): string {
  return terms.join();
}

function spell(parts: NamePart[]): string {
  return parts.map(({ text }) => text).join(', ');
}
