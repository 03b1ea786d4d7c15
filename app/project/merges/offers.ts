import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { type Evidence, type Profile, weighMerge } from '../../corpus/people/merge-evidence.ts';
import { findResemblances, readSpelling, type SpellingReading } from '../../corpus/people/resemblances.ts';
import type { MergeKind, MergeOffer, MergeSide } from '../../protocol/merges.ts';
import { listRefusals, listUsedSpellings } from '../../store/merges/merges.ts';
import { readParticipation, readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { weighOwners } from '../owners/offers.ts';
import { readActivity } from './activity.ts';

interface ScoredOffer extends MergeOffer {
  score: number;
}

/** A full name with one doubt is still worth a look; an abbreviation with nothing else is not. */
const OFFERED_FROM = 2.5;
/** More than one full name at one organisation, which namesakes have too; for firms, more than a like name. */
const STRONG_FROM: Record<MergeKind, number> = { people: 6.5, owners: 4.5 };

const pairKey = (people: number[]): string => people.toSorted((a, b) => a - b).join();

function toOffer(kind: MergeKind, sides: MergeSide[], evidence: Evidence[]): ScoredOffer {
  const score = evidence.reduce((sum, { weight }) => sum + weight, 0);
  const reasons = (sign: number): string[] =>
    evidence.filter(({ weight }) => Math.sign(weight) === sign).map(({ reason }) => reason);
  const against = reasons(-1);
  return {
    kind,
    people: sides.toSorted((a, b) => b.documents - a.documents || a.id - b.id),
    strong: score >= STRONG_FROM[kind] && against.length === 0,
    for: reasons(1),
    against,
    score,
  };
}

function scorePeople(project: Project): ScoredOffer[] {
  const spellingsOf = Map.groupBy(listUsedSpellings(project), ({ person }) => person);
  const read = project.cached(
    'spelling readings',
    ['corpus'],
    null,
    () => new Map<number, SpellingReading>(),
  );
  const readings = new Map<number, SpellingReading[]>();
  for (const [person, spellings] of spellingsOf) {
    for (const spelling of spellings)
      if (!read.has(spelling.party)) read.set(spelling.party, readSpelling(spelling));
    readings.set(
      person,
      spellings.flatMap(({ party }) => read.get(party) ?? []),
    );
  }
  const resemblances = findResemblances(readings);
  const people = readPeople(project);
  const nameOf = (person: number): string => people.get(person)?.name ?? '';
  const known = new Map<number, { profile: Profile; side: MergeSide }>();
  for (const [id, activity] of readActivity(
    project,
    new Set(resemblances.flatMap((found) => found.people)),
  )) {
    const { total, sent, first, last } = activity;
    const addresses = [...new Set(spellingsOf.get(id)?.map(({ address }) => address))].filter(Boolean);
    const address = people.get(id)?.address ?? '';
    known.set(id, {
      profile: { ...activity, readings: readings.get(id) ?? [] },
      side: { id, name: nameOf(id), address, addresses, documents: total, sent: sent.size, first, last },
    });
  }

  return resemblances.map((resemblance) => {
    const pair = resemblance.people.flatMap((person) => known.get(person) ?? []);
    const evidence = weighMerge(
      resemblance,
      pair.map(({ profile }) => profile),
      nameOf,
    );
    return toOffer(
      'people',
      pair.map(({ side }) => side),
      evidence,
    );
  });
}

const SCORERS: Record<MergeKind, (project: Project) => ScoredOffer[]> = {
  owners: (project) => weighOwners(project).map(({ sides, evidence }) => toOffer('owners', sides, evidence)),
  people: scorePeople,
};

/**
 * The likely merges, best first. One that better offers already imply is left out, so n spellings of one person
 * are n - 1 offers. Strong offers never lead, even through others, to a pair that is refused or in doubt.
 */
function rankOffers(project: Project, kind: MergeKind): MergeOffer[] {
  return project.cached(`merge offers of ${kind}`, ['corpus', 'people', 'zone'], null, () => {
    const refusals = listRefusals(project).map(({ first, second }) => [first, second]);
    const refused = new Set(refusals.map(pairKey));
    const idsOf = ({ people }: MergeOffer): number[] => people.map(({ id }) => id);
    // Among offers that are sure enough, those that touch more documents come first.
    const rank = ({ score, people }: ScoredOffer): number =>
      Math.min(score, STRONG_FROM[kind]) + Math.log10(1 + people[0].documents * people[1].documents) / 2;
    const scored = SCORERS[kind](project).sort((a, b) => rank(b) - rank(a));
    const doubted = scored.filter(({ against }) => against.length > 0).map(idsOf);

    const sets = new DisjointSets(readParticipation(project).idLimit);
    const apart = new Map<number, number[]>();
    for (const [a, b] of [...refusals, ...doubted].flatMap((pair) => [pair, pair.toReversed()]))
      apart.set(a, [...(apart.get(a) ?? []), b]);
    const offers: MergeOffer[] = [];
    for (const { score, ...offer } of scored) {
      const [a, b] = idsOf(offer).map((person) => sets.find(person));
      if (score < OFFERED_FROM || a === b || refused.has(pairKey(idsOf(offer)))) continue;
      const others = [a, b].map((root) => apart.get(root) ?? []);
      offers.push({ ...offer, strong: offer.strong && others[0].every((other) => sets.find(other) !== b) });
      sets.join(a, b);
      apart.set(sets.find(a), others.flat());
    }
    return offers;
  });
}

export function findOffers(project: Project, only?: MergeKind): MergeOffer[] {
  return (only ? [only] : (['owners', 'people'] as const)).flatMap((kind) => rankOffers(project, kind));
}

export function findStrongPairs(project: Project, except: number[][], only?: MergeKind): number[][] {
  const left = new Set(except.map(pairKey));
  return findOffers(project, only)
    .filter(({ strong }) => strong)
    .map(({ people }) => people.map(({ id }) => id))
    .filter((pair) => !left.has(pairKey(pair)));
}
