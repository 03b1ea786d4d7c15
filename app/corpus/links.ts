import { parsePublication } from '../protocol/publications.ts';

const AMBIGUOUS = -1;

/** These offices number applications and grants apart, so one number with two kinds is two inventions. */
const KIND_MATTERS = new Set(['JP', 'KR', 'TW']);

/** An id without what spreadsheets and patent databases add to it or take from it. */
interface LooseId {
  stem: string;
  kind: string;
  kindMatters?: boolean;
}

function loosen(id: string): LooseId {
  const plain = id.trim().normalize('NFC');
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
 */
export function createIdResolver(ids: string[]): (id: string) => number | undefined {
  const exact = new Map<string, number>();
  ids.forEach((id, index) => exact.set(id, index));
  let loose: ((id: string) => number | undefined) | undefined;
  return (id) => exact.get(id) ?? (loose ??= createLooseResolver(ids))(id);
}
