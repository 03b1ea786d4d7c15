// Simple families for patents whose source names none. A wrong join hides an invention, so doubt leaves them apart.

import type { FamilyCandidate, FamilyEvidence } from '../../protocol/families.ts';
import { parsePublication } from '../../query/publications.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { keyOf } from '../keys.ts';
import { bandKeysOf, groupNearCopies, shinglesOf } from '../overlap/near-copies.ts';
import { foldedWords } from '../overlap/passages.ts';

export interface Families {
  /** The lowest index of each patent's family. */
  roots: Int32Array;
  /** By root, the weakest evidence of each family that its sources do not name whole. */
  inferred: Map<number, FamilyEvidence>;
}

/** Below this, sister filings for a globe valve and a check valve pass for one invention. */
const LEAST_RESEMBLANCE = 0.9;
/** A pair at that resemblance shares a band 1,999 times in 2,000. */
const BAND_WIDTH = 6;
/** An abstract under more titles than this is a placeholder. */
const MOST_TITLES = 8;
/** These publish an application and its grant under one number. Elsewhere the two series may collide. */
const ONE_NUMBER_OFFICES = new Set('BE CA CH DE EA EP ES FR GB US WO'.split(' '));
const STOCK_WORDS = /^(?:methods?|systems?|apparatus|devices?|process|with|from|using|same|there\w+)$/;

function numberKey({ key }: FamilyCandidate): string | undefined {
  const { office = '', number, kind = '' } = parsePublication(key) ?? {};
  // Utility models have a series of their own.
  return ONE_NUMBER_OFFICES.has(office) && !/^[UY]/.test(kind) ? `${office}${number}` : undefined;
}

/** A number of zeros, or without digits, stands for an unknown one. */
const isKnown = (number: string | null): number is string => number !== null && /[1-9]/.test(number);

function applicationKey({ applicationNumber }: FamilyCandidate): string | undefined {
  return isKnown(applicationNumber) ? applicationNumber : undefined;
}

function prioritiesOf({ priorityNumbers }: FamilyCandidate): Set<string> {
  return new Set(priorityNumbers.filter(isKnown));
}

/** A first filing claims no priority, and is the priority of the rest. */
function prioritiesKey(patent: FamilyCandidate): string | undefined {
  const claimed = [...prioritiesOf(patent)].sort().join();
  return claimed || applicationKey(patent);
}

/** Stands in for priority numbers where an export has only their date. */
function filingKey(patent: FamilyCandidate): string | undefined {
  const { priorityDate, title, inventors } = patent;
  const words = foldedWords(title).join(' ');
  if (prioritiesOf(patent).size > 0 || priorityDate === null || !words || inventors.length === 0)
    return undefined;
  return JSON.stringify([priorityDate, words, inventors.map(nameKey).sort()]);
}

function nameKey(name: string): string {
  return foldedWords(name).sort().join(' ');
}

/** A continuation adds to the priorities of its parent. Any other difference makes another family. */
function prioritiesAgree(one: FamilyCandidate, other: FamilyCandidate): boolean {
  if (one.priorityDate !== null && other.priorityDate !== null && one.priorityDate !== other.priorityDate)
    return false;
  const [first, second] = [prioritiesOf(one), prioritiesOf(other)];
  return first.isSubsetOf(second) || second.isSubsetOf(first);
}

function shareTitleWordOrInventor(one: FamilyCandidate, other: FamilyCandidate): boolean {
  const marksOf = ({ title, inventors }: FamilyCandidate): Set<string> =>
    new Set([
      ...foldedWords(title).filter((word) => !/^[a-z\d]{1,3}$/.test(word) && !STOCK_WORDS.test(word)),
      ...inventors.map(nameKey),
    ]);
  return !marksOf(one).isDisjointFrom(marksOf(other));
}

/** Patents bear on each other's families only through these. Without `abstract`, only through the family's name. */
export function familyKeysOf(patent: FamilyCandidate, abstract?: string): number[] {
  const traits = abstract === undefined ? [] : [numberKey, applicationKey, prioritiesKey, filingKey];
  const shingles = shinglesOf(abstract ?? '');
  return [
    ...[patent.family, ...traits.map((traitOf) => traitOf(patent))].flatMap((text) =>
      text ? keyOf(text) | 0 : [],
    ),
    ...(shingles.length > 0 ? bandKeysOf(shingles, BAND_WIDTH).map((key) => key || 1) : []),
  ];
}

/** Never joins two families that sources name. It yields often, so that its driver can let other work in. */
export function* findFamilies(
  patents: FamilyCandidate[],
  abstractOf: (index: number) => string,
): Generator<void, Families> {
  const sets = new DisjointSets(patents.length);
  const inferred = new Map<number, FamilyEvidence>();
  patents.forEach(({ family }, index) => family && sets.joinOn(family, index));
  if (patents.every(({ family }) => family)) return { roots: sets.roots(), inferred };

  const isNamed = patents.map(({ family }) => Boolean(family));
  const join = (members: number[], evidence: FamilyEvidence): void => {
    for (const member of members.slice(1)) {
      const [one, other] = [sets.find(members[0]), sets.find(member)];
      if (one === other || (isNamed[one] && isNamed[other])) continue;
      sets.join(one, other);
      isNamed[sets.find(one)] = isNamed[one] || isNamed[other];
      inferred.delete(Math.max(one, other));
      inferred.set(sets.find(one), evidence);
    }
  };
  const joinBy = (
    traitOf: (patent: FamilyCandidate) => string | undefined,
    evidence: FamilyEvidence,
  ): void => {
    for (const [key, members] of Map.groupBy(patents.keys(), (index) => traitOf(patents[index])))
      if (key !== undefined) join(members, evidence);
  };
  joinBy(numberKey, 'application');
  joinBy(applicationKey, 'application');
  joinBy(prioritiesKey, 'priorities');
  for (const [key, members] of Map.groupBy(patents.keys(), (index) => filingKey(patents[index]))) {
    // Sister filings share all three too, but are made at one office.
    const distinct = [...new Set(members.map((index) => sets.find(index)))];
    const offices = new Set(distinct.flatMap((index) => parsePublication(patents[index].key)?.office ?? []));
    if (key !== undefined && offices.size === distinct.length) join(members, 'filing');
  }

  const copies = yield* groupNearCopies(patents.length, abstractOf, {
    least: LEAST_RESEMBLANCE,
    bandWidth: BAND_WIDTH,
    mayJoin: (one, other) =>
      prioritiesAgree(patents[one], patents[other]) && shareTitleWordOrInventor(patents[one], patents[other]),
  });
  for (const members of Map.groupBy(patents.keys(), (index) => copies[index]).values()) {
    const titles = new Set(members.map((index) => patents[index].title.toLowerCase()));
    if (titles.size <= MOST_TITLES) join(members, 'text');
  }
  return { roots: sets.roots(), inferred };
}
