import { SkeinError } from '../../protocol/errors.ts';
import { importRequest, NO_COLUMN, type ColumnOption, type ImportRequest } from '../../protocol/importing.ts';
import { DESCRIPTION_NAMES } from '../../query/patent-facts.ts';
import { settingsOf } from '../../requests/importing.ts';
import { quoted } from './grid.ts';

/** For each thing that a column may hold, its usual names as `columnKey` spells them, the likeliest first. */
type Vocabulary<Role extends string> = Record<Role, string[]>;

export type Mapping<Role extends string> = Partial<Record<Role, number>>;

export function vocabulary<Role extends string>(names: Record<Role, string>): Vocabulary<Role> {
  const entries = Object.entries<string>(names).map(([role, list]) => [role, list.split(/\s+/)]);
  return Object.fromEntries(entries) as Vocabulary<Role>;
}

const IDS = `id docid documentid paperid articleid nodeid patentid displaykey publicationnumber patentnumber
  publicationno patentno pubno recordid itemid postid messageid identifier uid uuid pmid eid doi key`;
const LABELS = 'label labels class category classlabel topic venue genre';

export const DOCUMENT_COLUMNS = vocabulary({
  id: IDS,
  title: `title patenttitle inventiontitle documenttitle articletitle papertitle subject headline heading titel
    titre titulo betreff objet asunto assunto oggetto onderwerp name`,
  text: `text abstract patentabstract body content contents fulltext bodytext abstracttext message description
    summary document comment texte texto corps cuerpo corpo hoofdtekst`,
  label: LABELS,
  date: `date publicationdate patentdate datepublished published pubdate grantdate datetime timestamp createdat
    created sent datesent datum fecha year publicationyear`,
  authors: 'authors author authornames creator',
  cites: 'cites references citedpatents backwardcitations referenceids citations',
  claims: 'claims claim claimstext claimtext firstclaim',
  description: DESCRIPTION_NAMES,
  cpc: 'cpc cpcclassifications cpcclassification cpccodes cpcclasses cpcmain classes',
  ipc: 'ipc ipcrclassifications ipcclassifications ipcclassification ipccodes ipcclasses ipcmain',
  inventors: 'inventors inventor inventorauthor',
  applicants: 'applicants applicant assignees assignee',
  family: 'family familyid familynumber simplefamilyid',
});

export const MAIL_COLUMNS = vocabulary({
  from: `from fromaddress fromemail emailfrom sender senderaddress senderemail vonadresse deadresse
    dedireccion deendereco daindirizzo vanadres von absender expediteur`,
  fromName: 'fromname sendername vonname denom denombre denome danome vannaam',
  to: `to toaddress toemail emailto recipients recipient anadresse aadresse paradireccion
    paraendereco aindirizzo aanadres an empfanger destinataire`,
  toName: 'toname anname anom paranombre paranome anome aannaam',
  cc: 'cc ccaddress emailcc ccadresse ccdireccion ccendereco ccindirizzo ccadres',
  ccName: 'ccname ccnom ccnombre ccnome ccnaam',
  bcc: 'bcc bccaddress emailbcc bccadresse cciadresse ccodireccion ccoendereco ccnindirizzo bccadres',
  bccName: 'bccname ccinom cconombre cconome ccnnome bccnaam',
});

export const DOCUMENT_ROLES = [DOCUMENT_COLUMNS, MAIL_COLUMNS].flatMap(Object.keys);

export const LINK_COLUMNS = vocabulary({
  source: `source sourceid sourcenode src from fromid fromnode fromnodeid citing citingid citingpaper
    citingpaperid citingpatent node1 id1`,
  target: `target targetid targetnode dst dest destination tgt to toid tonode tonodeid cited citedid citedpaper
    citedpaperid citedpatent node2 id2`,
  weight: 'weight weights strength count value',
});

export const SERIES_COLUMNS = vocabulary({
  id: `${IDS} seriesid series node name`,
  step: 'step timestep t time period date day week month year timestamp',
  value: 'value values val y count amount measurement',
});

export const LABEL_COLUMNS = vocabulary({ id: `${IDS} node`, label: LABELS });

const USUAL_NAMES = new Set(
  [DOCUMENT_COLUMNS, LINK_COLUMNS, SERIES_COLUMNS].flatMap((names) => Object.values(names).flat()),
);

/** A column's name without its case, accents, punctuation or a closing remark such as `(kg)`. */
export function columnKey(name: string): string {
  return name
    .slice(0, 200)
    .replace(/(?<=\S) +[([][^()[\]]*[)\]]$/, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The request's option for a role, where it has one. */
export function optionFor(role: string): ColumnOption | undefined {
  const option = `${role}Column`;
  return option in importRequest.shape ? (option as ColumnOption) : undefined;
}

/** Counts the cells of a row that are usual column names, or that the request names. */
export function createNameCounter(request: ImportRequest): (cells: string[]) => number {
  const asked = Object.entries(settingsOf(request))
    .filter(([option, name]) => option.endsWith('Column') && typeof name === 'string' && !/^\d+$/.test(name))
    .map(([, name]) => columnKey(name));
  return (cells) =>
    new Set(cells.map(columnKey).filter((key) => USUAL_NAMES.has(key) || asked.includes(key))).size;
}

/** By its name as written, its name loosely, or its number from 1. */
function findNamed(columns: string[], name: string): number {
  const exact = columns.indexOf(name);
  if (exact >= 0) return exact;
  const loose = columns.map(columnKey).indexOf(columnKey(name));
  return loose < 0 && /^[1-9]\d*$/.test(name) && Number(name) <= columns.length ? Number(name) - 1 : loose;
}

export function isSetToNone(
  columns: string[],
  role: string,
  request: Partial<Record<ColumnOption, string>>,
): boolean {
  const option = optionFor(role);
  return (
    option !== undefined && request[option]?.toLowerCase() === NO_COLUMN && !columns.includes(request[option])
  );
}

/** Gives each role the column that the request names, or else a free one with a usual name. */
export function mapColumns<Role extends string>(
  columns: string[],
  names: Vocabulary<Role>,
  request: Partial<Record<ColumnOption, string>>,
): Mapping<Role> {
  const roles = Object.keys(names) as Role[];
  const keys: (string | undefined)[] = columns.map(columnKey);
  const mapping: Mapping<Role> = {};
  const assign = (role: Role, index: number | undefined): void => {
    if (index === undefined || index < 0 || role in mapping || isSetToNone(columns, role, request)) return;
    mapping[role] = index;
    keys[index] = undefined;
  };
  for (const role of roles) {
    const option = optionFor(role);
    const name = option && request[option];
    if (name) assign(role, findNamed(columns, name));
  }
  for (const role of roles)
    assign(
      role,
      names[role].map((name) => keys.indexOf(name)).find((index) => index >= 0),
    );
  return mapping;
}

export function listColumns(columns: string[]): string {
  return columns.slice(0, 20).map(quoted).join(', ') + (columns.length > 20 ? ', …' : '');
}

/** Refuses a table that lacks a column that the request names for one of `roles`. */
export function requireNamedColumns(columns: string[], roles: string[], request: ImportRequest): void {
  for (const role of roles) {
    const option = optionFor(role);
    const name = option && request[option];
    if (name && findNamed(columns, name) < 0 && !isSetToNone(columns, role, request)) {
      const message = `There is no column ${quoted(name)} to take as the ${role} column; the columns are ${listColumns(columns)}.`;
      throw new SkeinError('input', message, { settings: [{ name: option }] });
    }
  }
}

/** The cell of a column that the table or the row may lack. */
export function cellAt(cells: string[], index: number | undefined): string {
  return index === undefined ? '' : (cells[index] ?? '');
}
