import type { Exchange, Filter } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';

export const RECIPIENT_ROLES: readonly Role[] = ['to', 'cc', 'bcc'];

/**
 * SQL for who goes by an id now. A person's id is that of one of their spellings, so an id from before a merge, a
 * split or an import still finds whoever has that spelling.
 */
export function currentPersonSql(id: string): string {
  return `coalesce((SELECT id FROM people WHERE id = ${id}), (SELECT person FROM identities WHERE party = ${id}))`;
}

/** What a node of a filter asks about people, as SQL on `documents d`. */
export function personConditions(
  { people = [], role, roles = [], exchanges = [] }: Filter,
  bind: (value: unknown) => string,
): string[] {
  const has = (person: number, among?: readonly Role[]): string =>
    `d.id IN (SELECT document FROM participants JOIN identities USING (party) WHERE person = ${currentPersonSql(bind(person))}
      ${among ? `AND role IN (${among.map(bind).join()})` : ''})`;
  const wrote = (sender: number, recipient: number): string =>
    `${has(sender, ['from'])} AND ${has(recipient, RECIPIENT_ROLES)}`;
  const onlyReceived = (person: number): string =>
    `${has(person, RECIPIENT_ROLES)} AND NOT ${has(person, ['from'])}`;
  const exchanged: Record<Exchange['kind'], (first: number, second: number) => string> = {
    wrote,
    corresponded: (first, second) => `(${wrote(first, second)} OR ${wrote(second, first)})`,
    received: (first, second) => `${onlyReceived(first)} AND ${onlyReceived(second)}`,
  };
  return [
    ...people.map((person, at) => has(person, at === 0 && role ? [role] : undefined)),
    ...roles.map((held) => has(held.person, [held.role])),
    ...exchanges.map((exchange) => exchanged[exchange.kind](...exchange.people)),
  ];
}
