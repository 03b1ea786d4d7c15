import type { Facet } from '../../app/protocol/documents.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import { FACTS, isOneOf } from '../../app/protocol/patent-facts.ts';
import type { Role } from '../../app/protocol/records.ts';
import { leafOf } from '../../app/query/fact-fields.ts';
import { allOf } from './conditions.ts';

export function withPerson(filter: Filter, person: number, role?: Role): Filter {
  return allOf(filter, role === 'applicant' ? { owner: person } : { people: [person], role });
}

export function withFacet(filter: Filter, facet: Facet, value: string): Filter {
  if (isOneOf(FACTS, facet)) return allOf(filter, leafOf(facet, value) ?? {});
  if (facet === 'topic') return allOf(filter, { topic: Number(value) });
  return allOf(filter, facet === 'cluster' ? { clusters: [Number(value)] } : { [facet]: value });
}
