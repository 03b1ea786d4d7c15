/** The facts of a patent in its number and its named columns, whichever export they come from. */
import type { PatentFacts } from '../protocol/patent-facts.ts';
import { parsePublication } from './publications.ts';

export const DESCRIPTION_NAMES =
  'description detaileddescription descriptiontext fulldescription specification';

/** The letters and digits of each column's usual names, the likeliest first. */
const NAMES = {
  priorityDate: `earliestprioritydate earliestpriority prioritydate prioritydates firstprioritydate oldestprioritydate
    priority priorityyear`,
  filingDate: `applicationdate filingdate filingcreationdate dateofapplication datefiled filedate appdate filed
    applicationyear filingyear`,
  jurisdiction: 'jurisdiction authority patentoffice publicationcountry publicationcountrycode',
  /** It may be the applicant's, so the number's office comes first. */
  country: 'countrycode country office',
  kind: 'kindcode wipokind publicationkind publicationkindcode kind',
  status: 'legalstatus simplelegalstatus patentstatus status',
  familySize: 'simplefamilysize familysize docdbfamilysize simplefamilycount familymembercount',
  citesCount: `citespatentcount citescount citationsmade backwardcitationcount backwardcitationscount
    backwardcitations cites references`,
  citedByCount: `citedbypatentcount citedbycount citationsreceived forwardcitationcount forwardcitationscount
    forwardcitations timescited citedby citingpatents`,
  priorityNumbers: 'prioritynumbers prioritynumber priorityno priorities priorityclaims',
  applicationNumber: 'applicationnumber applicationno applicationid appno',
  description: DESCRIPTION_NAMES,
};

export type FactColumn = keyof typeof NAMES;
export type FactDates = Pick<PatentFacts, 'priorityDate' | 'filingDate'>;

const PLACEHOLDER = /^(?:n\/?a|nan|null|none|unknown|[-–?])?$/i;
const DAY_AT_END = /\s\(?((?:18|19|20)\d\d)-?(\d\d)-?(\d\d)\)?$/;

const USUAL = new Map(Object.entries(NAMES).map(([fact, names]) => [fact, names.split(/\s+/)]));

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

function findKey(keys: string[], fact: FactColumn): number {
  const usual = USUAL.get(fact)?.find((name) => keys.includes(name));
  return usual === undefined ? -1 : keys.indexOf(usual);
}

/** The index of the column for a fact, or -1. */
export function findFactColumn(names: string[], fact: FactColumn): number {
  return findKey(names.map(keyOf), fact);
}

export function itemsIn(cell: string): string[] {
  return cell
    .split(/[;|\n]/)
    .map((item) => item.trim())
    .filter((item) => !PLACEHOLDER.test(item));
}

/** `US 22552194 A 19940411` as `US22552194`, and `PCT/CH02/00573` as `CH0200573`. Empty for what has no digit. */
export function filingNumber(text: string): string {
  const [first, ...words] = text.toUpperCase().trim().split(/\s+/);
  const dropLast = (pattern: RegExp): void => {
    const leavesNumber = /\d/.test(first + words.slice(0, -1).join(''));
    if (leavesNumber && pattern.test(` ${words.at(-1) ?? ''}`)) words.pop();
  };
  dropLast(DAY_AT_END);
  dropLast(/^ \(?[A-Z]\d?\)?$/);
  const number = (first + words.join(''))
    .replace(/\.0$/, '')
    .replace(/[^A-Z\d]/g, '')
    .replace(/^(?:[A-Z]{2})?PCT/, '');
  return /\d/.test(number) ? number : '';
}

/** A day as programs write it, `1994-04-11` or `19940411`. */
export function plainDay(text: string): number | undefined {
  const [, year = '', month = '', day = ''] = DAY_AT_END.exec(` ${text.replace(/[T ]00:00.*/, '')}`) ?? [];
  const time = Date.parse(`${year}-${month}-${day}`);
  return new Date(time).getUTCDate() === Number(day) ? time : undefined;
}

export function earliest(dates: (number | null | undefined)[]): number | undefined {
  const known = dates.filter((date) => typeof date === 'number');
  return known.length > 0 ? Math.min(...known) : undefined;
}

/** Lens and Espacenet write the day after the number. */
function dayAfterNumber(item: string): number | undefined {
  return /\d.*\s\(?\d{4}-?\d\d-?\d\d\)?$/.test(item.slice(-80)) ? plainDay(item) : undefined;
}

/** A number, or a list of publications. */
function countIn(cell: string): number | undefined {
  if (/^\d{1,5}(?:\.0)?$/.test(cell)) return Number(cell);
  if (/^\d{1,2}[,.'’\s]\d{3}$/.test(cell)) return Number(cell.replace(/\D/g, ''));
  const items = itemsIn(cell);
  return items.length > 0 && items.every(parsePublication) ? new Set(items).size : undefined;
}

/** `dates` are those of its columns of dates, which only the whole table can tell day from month in. */
export function factsIn(id: string, fields: Record<string, string>, dates: FactDates): PatentFacts {
  const filled = Object.entries(fields).filter(([, value]) => !PLACEHOLDER.test(value.trim()));
  const keys = filled.map(([name]) => keyOf(name));
  const cell = (fact: FactColumn): string => filled[findKey(keys, fact)]?.[1].normalize('NFKC').trim() ?? '';
  const code = (fact: FactColumn, form: RegExp): string | undefined =>
    form.exec(cell(fact).toUpperCase())?.[0];
  const publication = parsePublication(id);
  const priorities = itemsIn(cell('priorityNumbers'));
  const application = itemsIn(cell('applicationNumber')).at(0) ?? '';
  return {
    priorityDate: dates.priorityDate ?? earliest(priorities.map(dayAfterNumber)),
    filingDate: dates.filingDate ?? dayAfterNumber(application),
    jurisdiction: code('jurisdiction', /^[A-Z]{2}$/) ?? publication?.office ?? code('country', /^[A-Z]{2}$/),
    kind: code('kind', /^[A-Z]\d?$/) ?? (publication?.kind || undefined),
    status: cell('status').toLowerCase().replaceAll('_', ' ') || undefined,
    familySize: countIn(cell('familySize')) || undefined,
    citesCount: countIn(cell('citesCount')),
    citedByCount: countIn(cell('citedByCount')),
    priorityNumbers: [...new Set(priorities.map(filingNumber))].filter(Boolean),
    applicationNumber: filingNumber(application) || undefined,
  };
}
