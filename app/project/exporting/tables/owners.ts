import type { Cleared } from '../../../export/gate.ts';
import type { Table } from '../../../export/tables/table.ts';
import { readParents } from '../../../store/owners/parents.ts';
import { countSpellings, listApplicantSpellings } from '../../../store/owners/spellings.ts';
import { readPeople } from '../../../store/people/people.ts';
import { countPatents } from '../../owners/handlers.ts';
import { findDocuments } from '../../search/selection.ts';
import type { Exporting } from '../scope.ts';

/** A row for each spelling on the exported patents, and for each parent, so that another project can use the table. */
export function owners({ project, filter, gate }: Exporting): Cleared<Table> {
  const [people, parents, totals] = [
    readPeople(project),
    readParents(project),
    countPatents(project, filter),
  ];
  const counts = countSpellings(project, findDocuments(project, filter));
  const nameOf = (person?: number): string | null =>
    person === undefined ? null : (people.get(person)?.name ?? null);
  const spellingsOf = Map.groupBy(listApplicantSpellings(project), ({ person }) => person);
  const rows = [...totals]
    .sort(([a, first], [b, second]) => second - first || a - b)
    .flatMap(([person]) => {
      const used = spellingsOf.get(person)?.filter(({ party }) => counts.has(party)) ?? [];
      return used.length > 0 ? used : [{ party: 0, person, name: nameOf(person) ?? '' }];
    });
  return gate.table(
    'owners',
    gate.records(rows, ({ person }) => [{ person }]),
    {
      applicant: ({ name }) => name,
      name: ({ person }) => nameOf(person),
      parent: ({ person }) => nameOf(parents.get(person)),
      patents: ({ party }) => counts.get(party) ?? 0,
    },
  );
}
