// Between row numbers and the names that a stored filter uses in their place.

import type { StoredPerson } from '../../protocol/filter.ts';
import type { Project } from '../project.ts';

export function spellingOfParty(project: Project, party: number): StoredPerson | undefined {
  return project.row('SELECT address, name FROM parties WHERE id = ?', party);
}

/** Or, where that spelling has gone, another of the same address. */
export function partyWithSpelling(project: Project, { address, name }: StoredPerson): number | undefined {
  return project.value(
    `SELECT id FROM parties WHERE address = @address AND (name = @name OR address != '') ORDER BY name != @name, id`,
    { address, name },
  );
}

export function threadOf(project: Project, document: number): number | undefined {
  return project.value('SELECT group_id FROM grouping WHERE document = ?', document);
}
