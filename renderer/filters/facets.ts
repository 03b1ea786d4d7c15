import type { Facet } from '../../app/protocol/documents.ts';
import type { Filter } from '../../app/protocol/filter.ts';

export function withPerson(filter: Filter, person: number): Filter {
  return { ...filter, people: [...new Set([...(filter.people ?? []), person])] };
}

export function withFacet(filter: Filter, facet: Facet, value: string): Filter {
  return facet === 'cluster' ? { ...filter, clusters: [Number(value)] } : { ...filter, [facet]: value };
}
