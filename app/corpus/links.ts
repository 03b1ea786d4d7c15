import { parsePublication } from '../query/publications.ts';

const AMBIGUOUS = -1;

/** These offices number applications and grants apart, so one number with two kinds is two inventions. */
const KIND_MATTERS = new Set(['JP', 'KR', 'TW']);

/** An id without what spreadsheets and patent databases add to it or take from it. */
interface LooseId {
  stem: string;
  kind: string;
  kindMatters?: boolean;
}

/** A DOI in lower case, without `doi:` or the address of a resolver. */
export function plainDoi(text: string): string | undefined {
  return /^(?:doi:? ?|(?:https?:\/\/)?(?:dx\.)?doi\.org\/)?(10\.\d{4,9}\/\S+)$/i
    .exec(text)?.[1]
    .toLowerCase();
}

function loosen(id: string): LooseId {
  // Espacenet puts a kind code in brackets, and OpenAlex an address before its ids.
  const plain = id
    .trim()
    .normalize('NFC')
    .replace(/^([A-Z]{2,4}\d+) ?\(([A-Z]\d?)\).*/, '$1$2')
    .replace(/^https:\/\/openalex\.org\//, '');
  const doi = plainDoi(plain);
  if (doi) return { stem: doi, kind: '' };
  const whole = /^(\d+)(?:\.0+)?$/.exec(plain);
  if (whole) return { stem: whole[1].replace(/^0+(?=\d)/, ''), kind: '' };
  const publication = parsePublication(
    /^(?:(?:D|RE|PP)\d{4}|\d\d?,\d{3},)/.test(plain) ? `US${plain}` : plain,
  );
  if (!publication) return { stem: plain, kind: '' };
  const { office, number, kind } = publication;
  // American sources leave out their own office.
  return { stem: office === 'US' ? number : office + number, kind, kindMatters: KIND_MATTERS.has(office) };
}

/** An id finds only documents whose id or alias has the same. */
export function stemOfId(id: string): string {
  return loosen(id).stem;
}

function createLooseResolver(ids: string[]): (id: string) => number | undefined {
  const byKey = new Map<string, number>();
  const add = (key: string, index: number): void => void byKey.set(key, byKey.has(key) ? AMBIGUOUS : index);
  const kinds = ids.map((id, index) => {
    const { stem, kind } = loosen(id);
    add(stem, index);
    if (kind) add(`${stem}\0${kind}`, index);
    return kind;
  });

  return (id) => {
    const { stem, kind, kindMatters } = loosen(id);
    let index = byKey.get(stem);
    if (index === AMBIGUOUS) index = byKey.get(`${stem}\0${kind}`);
    if (index === undefined || index === AMBIGUOUS) return undefined;
    return kindMatters && kind && kinds[index] && kind[0] !== kinds[index][0] ? undefined : index;
  };
}

/**
 * Finds the index in `ids` of the document that a link names: by the exact id, or else by another spelling
 * (lost leading zeros, `12.0`, a publication number's punctuation or kind code) that fits only one document.
 * Failing that, it is found by an alias that it shares with no other.
 */
export function createIdResolver(
  ids: string[],
  aliases: { alias: string; key: string }[] = [],
): (id: string) => number | undefined {
  const exact = new Map<string, number>();
  ids.forEach((id, index) => exact.set(id, index));
  let loose: ((id: string) => number | undefined) | undefined;
  const byId = (id: string): number | undefined => exact.get(id) ?? (loose ??= createLooseResolver(ids))(id);
  if (aliases.length === 0) return byId;
  const byAlias = createLooseResolver(aliases.map(({ alias }) => alias));
  return (id) => {
    const index = byId(id);
    if (index !== undefined) return index;
    const at = byAlias(id);
    return at === undefined ? undefined : exact.get(aliases[at].key);
  };
}
