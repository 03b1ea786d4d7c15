import type { DocumentRecord, Party, Role } from '../../protocol/records.ts';
import { type FactDates, factsIn } from '../../query/patent-facts.ts';
import { splitFirmsAtCommas } from '../owners/firm-names.ts';
import { classSymbols } from '../patents/classes.ts';
import { prose, withoutListSyntax } from './cells.ts';
import { cellAt, type DOCUMENT_COLUMNS, type Mapping } from './columns.ts';
import { correspondents, type MailColumns } from './mail-row.ts';
import { isMissing } from './numbers.ts';
import { DAY, hasTimeOfDay } from './dates.ts';

export type DocumentMapping = Mapping<keyof typeof DOCUMENT_COLUMNS>;

/** How the rows of one table become documents. */
export interface RowShape {
  columns: string[];
  mapping: DocumentMapping;
  isPatent: boolean;
  /** Where the rows are messages. */
  mail?: MailColumns;
  /** Where authors are known to be separated by this alone. */
  betweenAuthors?: RegExp;
}

/** What Scopus writes in an empty cell. */
function withoutPlaceholder(cell: string): string {
  return cell.startsWith('[') && /^\[No (?:abstract|title|author name) available\]$/i.test(cell) ? '' : cell;
}

/** Splits at semicolons, bars or line ends, or else at commas. */
function splitList(cell: string, atCommas: (items: string[]) => boolean): string[] {
  if (isMissing(cell)) return [];
  const list = withoutListSyntax(cell);
  const split = (at: RegExp): string[] =>
    list
      .split(at)
      .map((item) => item.trim())
      .filter(Boolean);
  return /[;|\n]/.test(list) || !atCommas(split(/,/)) ? split(/[;|\n]/) : split(/,/);
}

export function partiesNamed(role: Role, names: string[]): Party[] {
  const plain = names.map((name) => name.replace(/[\0\u00A0]/g, (found) => (found === '\0' ? '' : ' ')));
  return [...new Set(plain)].filter(Boolean).map((name) => ({ role, address: '', name }));
}

/** `Ada Park, Li Wen` and `Park, A., Wen, L.` are two people each, and `Park, Ada` is one. */
function splitAtCommas(text: string): string[] {
  const names = text
    .split(/,(?! ?(?:\p{Lu}\.|[JS]r\b)(?:[ -]?\p{Lu}?\.){0,3}(?:,|$))/u)
    .map((name) => name.trim())
    .filter(Boolean);
  return names.length > 2 || names.every((name) => name.includes(' ')) ? names : [text.trim()];
}

function people(role: Role, cell: string): Party[] {
  const listed = splitList(cell, () => false);
  return partiesNamed(
    role,
    listed.length === 1 ? listed[0].split(/,? (?:and|&) /).flatMap(splitAtCommas) : listed,
  );
}

export function authorsIn(cell: string, separator: RegExp): Party[] {
  const names = withoutListSyntax(cell === '[Anonymous]' ? '' : cell)
    .split(separator)
    .map((name) => name.trim());
  return partiesNamed(
    'author',
    names.filter((name) => !isMissing(name)),
  );
}

function fieldsOf(cells: string[], columns: string[], used: (number | undefined)[]): Record<string, string> {
  const fields = new Map<string, string>();
  cells.forEach((cell, index) => {
    if (!cell || used.includes(index)) return;
    const name = columns[index] ?? `column ${index + 1}`;
    fields.set(fields.has(name) ? `${name} (column ${index + 1})` : name, cell);
  });
  return Object.fromEntries(fields);
}

export function documentOf(
  id: string,
  date: number | null,
  cells: string[],
  shape: RowShape,
  factDates: FactDates = {},
): DocumentRecord {
  const { columns, mapping, isPatent, mail, betweenAuthors } = shape;
  const cell = (role: keyof DocumentMapping): string => withoutPlaceholder(cellAt(cells, mapping[role]));
  const names = (role: 'applicants' | 'inventors'): string => {
    const plain = cell(role).replace(/ \[[A-Z]{2}\]/g, '');
    // Lens parts names by two semicolons, and has one in `PARK; ADA`. Skein's own exports name the column in lower case.
    const isLens = columns.includes('Lens ID') && cellAt(columns, mapping[role]) !== role;
    return isLens && plain ? `${plain.replace(/(?<!;);(?!;)/g, ',')};` : plain;
  };
  // A date that cannot be read, and further publication numbers, stay visible among the other columns.
  const used = Object.values({
    ...mapping,
    ...mail,
    date: date === null ? undefined : mapping.date,
    id: cell('id') === id ? mapping.id : undefined,
  });
  const isMidnightByChance = date !== null && date % DAY === 0 && hasTimeOfDay(cell('date'));
  const classes = [...new Set([...classSymbols(cell('cpc')), ...classSymbols(cell('ipc'))])];
  const fields = fieldsOf(cells, columns, used);
  return {
    kind: isPatent ? 'patent' : mail ? 'mail' : 'text',
    id,
    fingerprints: [`id:${id}`],
    title: prose(cell('title')),
    text: prose(cell('text')),
    date,
    parties: [
      ...(mail ? correspondents(cells, mail) : []),
      ...(betweenAuthors ? authorsIn(cell('authors'), betweenAuthors) : people('author', cell('authors'))),
      ...people('inventor', names('inventors')),
      ...partiesNamed(
        'applicant',
        // Google Patents has only commas between assignees.
        splitList(names('applicants'), () => false).flatMap((name) =>
          columns.includes('inventor/author') ? splitFirmsAtCommas(name) : name,
        ),
      ),
    ],
    cites: splitList(
      cell('cites'),
      (ids) => !ids.some((cited) => /^\d{3}(?: ?[A-Z]\d?)?$/.test(cited) && isPatent),
    ),
    mail: mail && { references: [], attachments: [], ...(isMidnightByChance && { hasTime: true }) },
    patent: isPatent
      ? {
          ...factsIn(id, fields, factDates),
          claims: prose(cell('claims')),
          description: prose(cell('description')) || undefined,
          classes,
          family: cell('family') || undefined,
        }
      : undefined,
    fields,
  };
}
