// Mail as Outlook and review platforms export it: a row for each message, and a column for each header.

import type { ImportRequest } from '../../protocol/importing.ts';
import type { Party } from '../../protocol/records.ts';
import { createParty, distinctParties, MAIL_ROLES, parseParties } from '../mail/parties.ts';
import { withoutListSyntax } from './cells.ts';
import { cellAt, isSetToNone, MAIL_COLUMNS, mapColumns, type Mapping } from './columns.ts';
import { isMissing } from './numbers.ts';
import type { Table } from './table.ts';

const FULL_NAME = /\p{L},? \p{L}|^\/o=/iu;

export type MailColumns = Mapping<keyof typeof MAIL_COLUMNS>;

/** `from` and `to` may be years or places too, so they need addresses, or else full names and a subject. */
export function findMailColumns({ columns, sample }: Table, request: ImportRequest): MailColumns | undefined {
  // Outlook's "From: (Name)" and "From: (Address)" differ only in what would pass for a remark.
  const names = columns.map((name) => name.replace(/[()]/g, ''));
  const asked = mapColumns(columns, { from: [], to: [], cc: [], bcc: [] }, request);
  const mail = { ...mapColumns(names, MAIL_COLUMNS, {}), ...asked };
  for (const role of MAIL_ROLES)
    if (isSetToNone(columns, role, request))
      for (const part of [role, `${role}Name`]) Reflect.deleteProperty(mail, part);
  if (Object.keys(asked).length > 0) return mail;
  const senders = sample.map(({ cells }) => cellAt(cells, mail.from ?? mail.fromName)).filter(Boolean);
  const hasSubject = names.some((name) =>
    /subject|betreff|objet|asunto|assunto|oggetto|onderwerp/i.test(name),
  );
  const people = senders.filter((sender) => sender.includes('@') || (hasSubject && FULL_NAME.test(sender)));
  return 2 * people.length > senders.length ? mail : undefined;
}

export function correspondents(cells: string[], columns: MailColumns): Party[] {
  const cell = (column: number | undefined): string => {
    const text = cellAt(cells, column).replaceAll('\n', '; ');
    return isMissing(text) ? '' : withoutListSyntax(text);
  };
  return distinctParties(
    MAIL_ROLES.flatMap((role) => {
      const [addresses, names] = [cell(columns[role]), cell(columns[`${role}Name`])];
      const [listed, named] = [addresses.split(';'), names.split(';')];
      return addresses && names && listed.length === named.length
        ? listed.map((address, at) => createParty(role, address, named[at]))
        : parseParties(role, addresses || names);
    }),
  );
}
