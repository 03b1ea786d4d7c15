import type { Cleared } from '../../../export/gate.ts';
import { list, type Table } from '../../../export/tables/table.ts';
import { readPeople } from '../../../store/people/people.ts';
import { findBridges } from '../../people/bridges.ts';
import { whoWroteToWhom } from '../../people/correspondents.ts';
import { peopleOf } from '../../people/handlers.ts';
import type { Exporting } from '../scope.ts';

export function people({ project, filter, gate }: Exporting): Cleared<Table> {
  const bridges = findBridges(project, filter);
  return gate.table(
    'people',
    gate.records(peopleOf(project, filter), ({ id }) => [{ person: id }]),
    {
      address: ({ address }) => address,
      name: ({ name }) => name,
      messages: (person) => person.documents,
      memberships: ({ memberships }) => memberships.length,
      clusters: ({ memberships }) => list(memberships.map(({ value }) => value)),
      kind: ({ kind }) => kind,
      bridges: ({ id }) => list(bridges.get(id)?.clusters.map(({ value }) => value) ?? []),
    },
  );
}

export function correspondents({ project, filter, gate }: Exporting): Cleared<Table> {
  const known = readPeople(project);
  const pairs = gate.records(whoWroteToWhom(project, filter), ({ from, to }) => [
    { person: from },
    { person: to },
  ]);
  return gate.table('correspondents', pairs, {
    from: ({ from }) => known.get(from)?.address ?? null,
    from_name: ({ from }) => known.get(from)?.name ?? null,
    to: ({ to }) => known.get(to)?.address ?? null,
    to_name: ({ to }) => known.get(to)?.name ?? null,
    messages: ({ messages }) => messages,
  });
}
