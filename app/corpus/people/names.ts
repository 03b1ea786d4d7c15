/** A name that is full enough to tell people apart. */
export interface FullName {
  /** Its words without accents, titles or initials, sorted: "Kean, Steven J." and "Steven Kean" agree. */
  key: string;
  /** Initials, and Jr or III. Two names that both have some, but not the same, are two people. */
  marks: string;
}

const MAX_LENGTH = 200;
const TITLES = /^(?:mr|mrs|ms|miss|dr|prof|sir|ing|dipl|phd|md|esq|cfa|cpa)$/;
const GENERATIONS = /^(?:jr|sr|ii|iii|iv)$/;
const UNSPACED_NAME = /^[\p{sc=Han}\p{sc=Hangul}]{3,}$/u;
const LEGAL_FORMS = new Set(
  `the and inc incorporated corp corporation co company ltd limited llc llp lp plc gmbh mbh kg ag aktiengesellschaft sa
   sas sarl spa srl bv nv ab oy as kk kabushiki kaisha pty pte se`.split(/\s+/),
);

/** Each step of identifying people asks for the same names. */
const fullNames = new Map<string, FullName | null>();
const REMEMBERED_NAMES = 200_000;

/** Without what mail programs and patent offices put around a name. */
function trimName(name: string): string {
  return name
    .slice(0, MAX_LENGTH)
    .replace(/\([^()]*\)|\[[^[\]]*\]|<[^<>]*>| via .*|\/[^/]*[/@].*|"/g, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^[ ',]+|[ ',]+$/g, '');
}

export function wordsOfName(name: string): string[] {
  const plain = trimName(name)
    .normalize('NFKD')
    // Patent offices write the soft sign of Savel’evich as a blank.
    .replace(/\p{M}|['’]| (?=ev(?:ich|na)\b)/giu, '');
  return (
    plain
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Undefined for a first name alone, for initials with a surname, and for an address. */
export function readFullName(name: string): Readonly<FullName> | undefined {
  if (name === '') return undefined;
  const known = fullNames.get(name);
  if (known !== undefined) return known ?? undefined;
  if (fullNames.size === REMEMBERED_NAMES) fullNames.clear();
  const full = parseFullName(name);
  fullNames.set(name, full ?? null);
  return full;
}

function parseFullName(name: string): FullName | undefined {
  if (trimName(name).includes('@')) return undefined;
  const words = wordsOfName(name).filter((word) => !TITLES.test(word));
  if (UNSPACED_NAME.test(words.join(''))) return { key: words.join(''), marks: '' };
  const isMark = (word: string): boolean => word.length === 1 || GENERATIONS.test(word);
  const full = words.filter((word) => !isMark(word));
  return full.length < 2
    ? undefined
    : { key: full.sort().join(' '), marks: words.filter(isMark).sort().join(' ') };
}

/** "KEAN, STEVEN J. (E-mail)" becomes "Steven J. Kean". */
export function displayName(name: string): string {
  const trimmed = trimName(name);
  const [family, given = '', ...more] = trimmed.replace(/, ?ph\.?d\.?$/i, '').split(/ ?, ?/);
  const givenWords = wordsOfName(given);
  const isInverted =
    more.length === 0 &&
    givenWords.length > 0 &&
    givenWords.length <= 3 &&
    !givenWords.every((word) => LEGAL_FORMS.has(word) || TITLES.test(word) || GENERATIONS.test(word));
  const ordered = isInverted ? `${given} ${family}` : trimmed;
  const oneCase = ordered === ordered.toUpperCase() || ordered === ordered.toLowerCase();
  return oneCase && ordered.includes(' ') ? capitalise(ordered) : ordered;
}

export function capitalise(name: string): string {
  return name.toLowerCase().replace(/(?<![\p{L}\p{M}])\p{L}/gu, (letter) => letter.toUpperCase());
}
