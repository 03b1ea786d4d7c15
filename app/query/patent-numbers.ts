import { parsePublication } from './publications.ts';

/** “IN 2001” is no Indian patent. */
const SHORTEST_NUMBER = 5;

/** A number that is typed with spaces. Most offices' codes are also words, so they count only in capitals. */
export const SPACED_PATENT_NUMBER =
  /(?:[Uu]\.?[Ss]\.? ?(?:[Pp]at(?:ent|\.)? ?)?(?:[Nn]o\.? ?)?|[A-Z]{2}|[Ee]p|[Ww]o|[Jj]p|[Cc]n|[Kk]r|[Gg]b|[Ff]r|de) ?(?:(?:RE|PP|PI|MU|[DHIMSTX]) ?)?\d(?:[\d,./-]| (?=\d{3}(?!\d)|0\d{4}))*(?: ?[A-Za-z]\d?)?(?=[\s)]|$)/y;

/** How the index has a number such as `US 6,328,697 B1`. PatentsView's ids name no office. */
export function patentNumbersIn(text: string): string[] {
  const isBare = /^(?:\d+(?:, ?\d+)+|20\d\d\/\d{7})$/.test(text);
  const found = parsePublication(isBare ? `US${text}` : text.replace(/pat(?:ent)?|(?<!^)no/gi, ''));
  if (!found || found.number.length < SHORTEST_NUMBER) return [];
  return [found.office + found.number, ...(found.office === 'US' ? [found.number] : [])];
}

/** A patent is also found without its kind code, and without its office. */
export function spellingsOfId(id: string): string[] {
  const found = parsePublication(id);
  return found ? [id, found.office + found.number, found.number] : [id];
}
