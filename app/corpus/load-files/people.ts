import type { Party, Role } from '../../protocol/records.ts';
import { parseParties } from '../mail/parties.ts';

/** Semicolons part the people of a cell, so a comma before the first address is in a name. */
export function partiesIn(role: Role, cell: string): Party[] {
  const items = cell.replaceAll('\n', ' ').match(/(?:"[^"]*"|[^;])+/g) ?? [];
  return items.flatMap((item): Party[] => {
    const written = item.trim();
    if (written === '') return [];
    if (!/[@<"]|^\/o=/i.test(written)) return [{ role, address: '', name: written }];
    return parseParties(role, written.replace(/^([^"@<]*,[^"@<]*?) *(?=<[^<>]*>$)/, '"$1" '));
  });
}
