import type { Facet } from '../../app/protocol/documents.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import type { Role } from '../../app/protocol/records.ts';

export function withPerson(filter: Filter, person: number, role?: Role): Filter {
  if (role) return { ...filter, roles: [...(filter.roles ?? []), { person, role }] };
  return { ...filter, people: [...new Set([...(filter.people ?? []), person])] };
}

export function withFacet(filter: Filter, facet: Facet, value: string): Filter {
  return facet === 'cluster' ? { ...filter, clusters: [Number(value)] } : { ...filter, [facet]: value };
}
