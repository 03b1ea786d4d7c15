import type { ExactValues } from '../../protocol/load-files.ts';
import type { Party, Role } from '../../protocol/records.ts';
import type { Cleared } from '../gate.ts';

/** A document, or a file attached to one. */
export interface DatRow {
  number: string;
  /** The first and last numbers of its family, where it is in one. */
  family?: [string, string];
  parent?: string;
  /** An earlier row of the same message, which is attached in two places. */
  duplicateOf?: string;
  type: string;
  custodians: string[];
  folder: string;
  parties: Party[];
  title: string;
  date: number | null;
  messageId: string;
  fileName: string;
  tags: string[];
  textPath: string;
  native?: { path: string; sha256: string };
}

/** How an import reads a cell of people. */
export type PartyReader = (role: Role, cell: string) => Party[];

const PEOPLE = { FROM: 'from', TO: 'to', CC: 'cc', BCC: 'bcc', AUTHOR: 'author' } as const;

function formatParty({ name, address }: Party): string {
  if (name === '') return address;
  if (address === '') return name;
  return /[^\p{L}\p{N} .'-]/u.test(name)
    ? `"${name.replace(/["\\]/g, '\\$&')}" <${address}>`
    : `${name} <${address}>`;
}

const clockOf = ({ date }: DatRow): string => (date === null ? '' : new Date(date).toISOString());

const COLUMNS: Record<string, (row: DatRow) => string | undefined> = {
  BEGBATES: (row) => row.number,
  ENDBATES: (row) => row.number,
  BEGATTACH: (row) => row.family?.[0],
  ENDATTACH: (row) => row.family?.[1],
  PARENTBATES: (row) => row.parent,
  DOCTYPE: (row) => row.type,
  CUSTODIAN: (row) => row.custodians.at(0),
  ALLCUSTODIANS: (row) => row.custodians.join('; '),
  FOLDER: (row) => row.folder,
  ...Object.fromEntries(
    Object.entries(PEOPLE).map(([name, role]) => [name, (row: DatRow) => formatParties(row.parties, role)]),
  ),
  SUBJECT: (row) => row.title,
  DATESENT: (row) => clockOf(row).slice(0, 10),
  TIMESENT: (row) => clockOf(row).slice(11, 19),
  TIMEZONE: (row) => (row.date === null ? '' : 'UTC'),
  MESSAGEID: (row) => row.messageId && `<${row.messageId}>`,
  FILENAME: (row) => row.fileName,
  TAGS: (row) => row.tags.join('; '),
  SHA256: (row) => row.native?.sha256,
  NATIVEPATH: (row) => row.native?.path.replaceAll('/', '\\'),
  TEXTPATH: (row) => row.textPath.replaceAll('/', '\\'),
  SKEINDUPLICATEOF: (row) => row.duplicateOf,
};

/** Other programs split a line at every separator, quoted or not, so none may stand in a cell. */
function lineOf(cells: string[]): string {
  const written = cells.map((cell) =>
    cell
      .replace(/\r\n?|\n/g, '®')
      .replace(/[\p{Cc}\u2028\u2029]/gu, ' ')
      .replaceAll('þ', 'þþ'),
  );
  return `þ${written.join('þ\x14þ')}þ\r\n`;
}

function exactValuesOf(row: DatRow, cells: Record<string, string>, readParties: PartyReader): string {
  const changed = Object.entries(cells).filter(([, cell]) => /[\p{Cc}\u2028\u2029®]|^\s|\s$/u.test(cell));
  const spelled = (parties: Party[]): string =>
    JSON.stringify(parties.map(({ role, address, name }) => [role, address, name]));
  const read = Object.entries(PEOPLE).flatMap(([name, role]) => readParties(role, cells[name]));
  const { parties, custodians, date } = row;
  const exact: ExactValues = {
    cells: changed.length > 0 ? Object.fromEntries(changed) : undefined,
    parties: spelled(read) === spelled(parties) ? undefined : parties,
    custodians: custodians.some((name) => /[;\n]|^\s|\s$/.test(name)) ? custodians : undefined,
    date: date === null || (date % 1000 === 0 && /^[1-9]/.test(clockOf(row))) ? undefined : date,
  };
  return JSON.stringify(exact)
    .replace(/^\{\}$/, '')
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const DAT_HEADER = `\uFEFF${lineOf([...Object.keys(COLUMNS), 'SKEINEXACT'])}`;

export function datLine(row: Cleared<DatRow>, readParties: PartyReader): string {
  const cells = Object.fromEntries(Object.entries(COLUMNS).map(([name, cell]) => [name, cell(row) ?? '']));
  return lineOf([...Object.values(cells), exactValuesOf(row, cells, readParties)]);
}

/** As the load file lists them. */
export function formatParties(parties: Party[], ...roles: Role[]): string {
  return parties
    .filter(({ role }) => roles.includes(role))
    .map(formatParty)
    .join('; ');
}
