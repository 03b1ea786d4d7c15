import type { Family, FamilyEvidence, Unit } from '../protocol/families.ts';
import { formatCount } from './format.ts';

const NOUNS: Record<Unit, [one: string, many: string]> = {
  family: ['family', 'families'],
  publication: ['publication', 'publications'],
};
const MIXED_NOUNS: typeof NOUNS = {
  family: ['family or document', 'families and documents'],
  publication: ['document', 'documents'],
};

/** `mixed`: the project has other documents beside patents. */
export function nounsOf(unit: Unit, mixed = false): [one: string, many: string] {
  return (mixed ? MIXED_NOUNS : NOUNS)[unit];
}

export function countIn(unit: Unit, count: number, mixed = false): string {
  return formatCount(count, ...nounsOf(unit, mixed));
}

const EVIDENCE: Record<FamilyEvidence, string> = {
  application: 'a shared application or publication number',
  priorities: 'the same priority numbers',
  filing: 'the same priority date, title and inventors',
  text: 'near-identical abstracts',
};

export function describeOrigin({ inferred }: Pick<Family, 'inferred'>): string {
  return inferred ? `Inferred from ${EVIDENCE[inferred]}` : 'As the source gives it';
}

export function describeFamily({ size, inferred }: Family): string {
  return `${inferred ? 'Inferred family' : 'Family'} of ${formatCount(size)}`;
}

export function describeFolded(ids: string[], inferred: FamilyEvidence | null): string {
  return `Also in its ${inferred ? 'inferred ' : ''}family: ${ids.join(', ')}`;
}
