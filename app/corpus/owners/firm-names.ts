import anyAscii from 'any-ascii';
import { CLOSING_FORMS, FILLERS, FULL_WORDS, LEGAL_FORMS, type LegalForm, PHRASES } from './vocabulary.ts';

export interface FirmName {
  written: string;
  /** Without legal forms and fillers, and with abbreviations written out. */
  words: string[];
  /** The same words, as they were abbreviated. */
  plainWords: string[];
  /** Equal for names that differ only in how they are written. */
  key: string;
  form: LegalForm | undefined;
  /** It has a legal form or a word of trade, so it is no private person's. */
  isFirm: boolean;
}

const MAX_LENGTH = 300;
const COUNTRY = /\s*[[(][A-Z]{2}(?:\/[A-Z]{2})?[\])]\s*$|(?<=\.),[^,]+(?:,[^,]+)?, ?[A-Z]{2}$/;
const UNSPACED_FORMS = /株式会社|(?:股份)?有限(?:责任)?公司|주식회사/g;
const RUSSIAN_FORMS = new Set<LegalForm | undefined>(['OOO', 'ZAO', 'JSC', 'GUP']);
const RUSSIAN_ENDING = /(?:sk[io][jy]|n[yo]j|noe|[ns][ck]?a[jy]a|ogo)\b/;

const FORM_PATTERNS = Object.entries(LEGAL_FORMS).map(([form, spellings]) => {
  const patterns = spellings
    .split(/\s+/)
    .map((spelling) => (CLOSING_FORMS.has(spelling) ? `${spelling}(?= *$)` : spelling.replaceAll('_', ' ?')));
  return [form as LegalForm, new RegExp(`(?<!\\S)(?:${patterns.join('|')})(?!\\S)`, 'g')] as const;
});

/** Lower-case words between blanks. Only alphabets become ASCII: different Chinese names may sound the same. */
function normalise(name: string): string {
  const text = name
    .slice(0, MAX_LENGTH)
    .normalize('NFKC')
    .replace(COUNTRY, '')
    .replace(/&amp;?/gi, '&')
    .replace(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+/gu, anyAscii)
    .toLowerCase()
    .replace(/\b(?:[a-z][./]){1,4}[a-z]\b/g, (dotted) => dotted.replace(/[./]/g, ''))
    .replace(/['’`]/g, '')
    .replace(UNSPACED_FORMS, ' $& ');
  return text.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim();
}

/** The schemes for Cyrillic differ in these letters alone. */
function foldRomanisation(key: string): string {
  return key
    .replace(/shch|shsh|sch/g, 'sh')
    .replace(/eh/g, 'e')
    .replace(/[jy]/g, 'i');
}

export function readFirmName(written: string): FirmName {
  const whole = normalise(written);
  let form: LegalForm | undefined;
  let rest = whole;
  for (const [name, pattern] of FORM_PATTERNS) {
    const without = rest.replace(pattern, ' ');
    if (without !== rest) form ??= name;
    rest = without;
  }
  for (const [phrase, translation] of PHRASES) rest = rest.replace(phrase, translation);
  const plainWords = rest.split(' ').filter((word) => word !== '' && !FILLERS.has(word));
  const words = plainWords.map((word) => FULL_WORDS.get(word) ?? word);
  const isFirm = form !== undefined || (words.length > 1 && words.some((word) => FULL_WORDS.has(word)));
  const isRussian = RUSSIAN_FORMS.has(form) || (isFirm && RUSSIAN_ENDING.test(whole));
  const key = words.join('') || whole || written;
  return { written, words, plainWords, key: isRussian ? foldRomanisation(key) : key, form, isFirm };
}

/** One firm is a KK at home and a Corp, an Inc or a Ltd in translation. Any other two forms may be two firms. */
export function formsAgree(a: LegalForm | undefined, b: LegalForm | undefined): boolean {
  const translates = (form: LegalForm, other: LegalForm): boolean =>
    ['KK', 'Corp'].includes(form) && ['KK', 'Corp', 'Inc', 'Ltd'].includes(other);
  return !a || !b || a === b || translates(a, b) || translates(b, a);
}

/** What the names of one key are told apart by. Blanks matter in a person's name: Li An is not Lian. */
function distinguisher(names: FirmName[]): (name: FirmName) => string {
  const forms = [...new Set(names.map(({ form }) => form))];
  const agree = forms.every((a) => forms.every((b) => formsAgree(a, b)));
  const surelyFirms = names.filter(
    ({ isFirm, form = '', words }) =>
      isFirm &&
      (!CLOSING_FORMS.has(form.toLowerCase()) ||
        words.length === 1 ||
        words.some((word) => FULL_WORDS.has(word))),
  );
  const spacings = new Set(surelyFirms.map(({ words }) => words.join(' ')));
  return (name) => {
    const { isFirm, form = '', words } = name;
    if (!isFirm && !spacings.has(words.join(' '))) return `person ${words.join(' ')}`;
    return agree ? '' : form;
  };
}

/** The items whose names are surely one applicant's. */
export function groupByFirm<Item>(items: Item[], nameOf: (item: Item) => string): Item[][] {
  const read = items.map((item) => ({ item, name: readFirmName(nameOf(item)) }));
  return [...Map.groupBy(read, ({ name }) => name.key).values()].flatMap((group) => {
    const traitOf = distinguisher(group.map(({ name }) => name));
    const firms = Map.groupBy(group, ({ name }) => traitOf(name));
    return Array.from(firms.values(), (firm) => firm.map(({ item }) => item));
  });
}

const CONTINUATION = /^(?:as represented|acting|an? (?:division|corporation|subsidiary)|the univ)/i;

const isWhole = ({ words, form, key }: FirmName): boolean =>
  words.length > 1 || form !== undefined || /[^a-z\d]/.test(key);

/** `Weft Co., Ltd., Warp Inc.` is two firms, and `Dunmere University, Northfield` one. */
export function splitFirmsAtCommas(text: string): string[] {
  const firms: string[] = [];
  for (const part of text.split(', ')) {
    const [before, next] = [firms.at(-1) ?? '', part].map(readFirmName);
    const isAnother =
      next.words.length > 0 &&
      !CONTINUATION.test(part) &&
      (before.form !== undefined || (isWhole(before) && isWhole(next)));
    firms.push(isAnother || firms.length === 0 ? part : `${firms.pop()}, ${part}`);
  }
  return firms;
}
