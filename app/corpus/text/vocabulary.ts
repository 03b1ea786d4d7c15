import type { Dictionary } from './dictionary.ts';
import { foldCase } from './languages.ts';
import type { TermRows } from './term-counter.ts';

/** The columns of a corpus. */
export interface Vocabulary {
  /** Stems, sorted. */
  terms: string[];
  /** The commonest spelling of each. */
  words: string[];
  /** By entry of the dictionary: its column, or `NO_COLUMN`. */
  entryColumns: Uint16Array;
}

/** `rows` says which row of the whole each one is, and is negative for one that does not count. */
export type PlacedRows = TermRows & { rows: Int32Array };

export const MAX_TERMS = 50_000;
export const NO_COLUMN = 0xffff;
/** A smaller corpus keeps even the words that only one document has. */
const PRUNED_FROM = 50;
/** A word is shown with capitals, as a name or an abbreviation, only if this share of its uses has them. */
const CAPITALISED_SHARE = 0.8;

/** The fields of an entry's tally: the documents that have it, those where it holds its term's count, and its first place. */
const [USES, LEADS, FIRST_ROW, FIRST_AT, FIELDS] = [0, 1, 2, 3, 4];

/** Prunes the terms of a corpus. Ties go to what comes first in it, in whatever order its parts are given. */
export function chooseVocabulary(
  dictionary: Dictionary,
  parts: Iterable<PlacedRows>,
  documents: number,
): Vocabulary {
  const tally = new Int32Array(FIELDS * dictionary.size);
  for (const part of parts) addToTally(tally, part);
  const placeOf = (entry: number): number =>
    tally[FIELDS * entry + FIRST_ROW] * 2 ** 24 + tally[FIELDS * entry + FIRST_AT];

  const frequencies = new Int32Array(dictionary.stems.size);
  const places = new Float64Array(frequencies.length).fill(Infinity);
  for (let entry = 0; entry < dictionary.size; entry++) {
    if (tally[FIELDS * entry + USES] === 0) continue;
    const term = dictionary.termOf(entry);
    frequencies[term] += tally[FIELDS * entry + LEADS];
    places[term] = Math.min(places[term], placeOf(entry));
  }
  const kept = prune(frequencies, places, documents);
  const ranks = new Int32Array(frequencies.length).fill(-1);
  kept.forEach((term, rank) => (ranks[term] = rank));

  const entries = kept.map((): number[] => []);
  for (let entry = 0; entry < dictionary.size; entry++) {
    const rank = ranks[dictionary.termOf(entry)];
    if (rank >= 0 && tally[FIELDS * entry + USES] > 0) entries[rank].push(entry);
  }
  const shown = entries.map((own, rank) => {
    const spellings = own
      .sort((a, b) => placeOf(a) - placeOf(b))
      .map((entry) => ({ text: dictionary.spellingOf(entry), uses: tally[FIELDS * entry + USES] }));
    return { own, stem: dictionary.stems.textOf(kept[rank]), word: commonestSpelling(spellings) };
  });
  // Where two languages stem one word differently, the rarer stem joins the commoner.
  const columns = [...Map.groupBy(shown, ({ word }) => foldCase(word)).values()].sort((a, b) =>
    a[0].stem < b[0].stem ? -1 : 1,
  );
  const entryColumns = new Uint16Array(dictionary.size).fill(NO_COLUMN);
  columns.forEach((terms, column) => {
    for (const { own } of terms) for (const entry of own) entryColumns[entry] = column;
  });
  return { terms: columns.map(([{ stem }]) => stem), words: columns.map(([{ word }]) => word), entryColumns };
}

function addToTally(tally: Int32Array, { rows, offsets, entries, steps }: PlacedRows): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (row < 0) continue;
    for (let at = offsets[index], end = offsets[index + 1]; at < end; at++) {
      const record = FIELDS * entries[at];
      if (tally[record + USES]++ === 0 || row < tally[record + FIRST_ROW]) {
        tally[record + FIRST_ROW] = row;
        tally[record + FIRST_AT] = at - offsets[index];
      }
      if (steps[at] > 0) tally[record + LEADS]++;
    }
  }
}

/** How many documents must have a term for it to be kept. */
export function leastFrequency(frequencies: Int32Array, documents: number): number {
  return documents >= PRUNED_FROM && frequencies.some((frequency) => frequency > 1) ? 2 : 1;
}

/** The terms that documents share, the commonest first. */
function prune(frequencies: Int32Array, places: Float64Array, documents: number): number[] {
  const fewest = Math.max(leastFrequency(frequencies, documents), frequencies.toSorted().at(-MAX_TERMS) ?? 0);
  const shared: number[] = [];
  for (let term = 0; term < frequencies.length; term++) if (frequencies[term] >= fewest) shared.push(term);
  return shared.sort((a, b) => frequencies[b] - frequencies[a] || places[a] - places[b]).slice(0, MAX_TERMS);
}

/** Of equals, the first. One text may come once for each language. */
function commonestSpelling(spellings: { text: string; uses: number }[]): string {
  const counted = spellings.map(({ text, uses }) => ({ text, uses, word: foldCase(text) }));
  const { word, uses } = commonest(counted, 'word');
  const capitalised = counted.filter((spelling) => spelling.word === word && spelling.text !== word);
  const usesWithCapitals = capitalised.reduce((sum, spelling) => sum + spelling.uses, 0);
  return usesWithCapitals >= CAPITALISED_SHARE * uses ? commonest(capitalised, 'text').text : word;
}

/** With the uses of all that agree with it in `key`. */
function commonest<Item extends { uses: number }>(items: Item[], key: keyof Item): Item {
  if (items.length === 1) return items[0];
  return [...Map.groupBy(items, (item) => item[key]).values()]
    .map((alike) => ({ ...alike[0], uses: alike.reduce((sum, { uses }) => sum + uses, 0) }))
    .reduce((best, item) => (item.uses > best.uses ? item : best));
}
