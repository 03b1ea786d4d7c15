import { stemOf, type Wording } from './lexicon.ts';
import { ABSENT, StringTable } from './string-table.ts';
import { withRoom } from '../columns.ts';

/** What a dictionary gained since it was last saved. */
export interface DictionaryPart {
  entryCodes: Uint16Array;
  entryLengths: Uint16Array;
  entryHashes: Int32Array;
  entryTerms: Int32Array;
  stemCodes: Uint16Array;
  stemLengths: Uint16Array;
  stemHashes: Int32Array;
}

/**
 * Numbers the words of a corpus, and only grows. An entry is a spelling as read in one language, and a term is its
 * stem. The numbers depend on the order in which documents came, so no result may depend on them.
 */
export class Dictionary {
  readonly wording: Wording;
  /** By term. */
  readonly stems = new StringTable();
  /** One character for the language, and then the spelling. */
  readonly #entries = new StringTable();
  #terms = new Int32Array(1024);
  #saved: { entries: number; stems: number };

  constructor(wording: Wording, parts: Iterable<DictionaryPart> = []) {
    this.wording = wording;
    for (const part of parts) {
      this.#terms = withRoom(this.#terms, this.size + part.entryTerms.length);
      this.#terms.set(part.entryTerms, this.size);
      this.#entries.unpack({ codes: part.entryCodes, lengths: part.entryLengths, hashes: part.entryHashes });
      this.stems.unpack({ codes: part.stemCodes, lengths: part.stemLengths, hashes: part.stemHashes });
    }
    this.#saved = { entries: this.size, stems: this.stems.size };
  }

  /** The number of entries. */
  get size(): number {
    return this.#entries.size;
  }

  /** `ABSENT` for a stop word. */
  enter(spelling: string, language: number): number {
    const key = String.fromCharCode(language) + spelling;
    const known = this.#entries.find(key);
    if (known !== ABSENT) return known;
    const stem = stemOf(spelling, language, this.wording);
    if (stem === undefined) return ABSENT;
    const term = this.stems.find(stem);
    this.#terms = withRoom(this.#terms, this.size + 1);
    this.#terms[this.size] = term === ABSENT ? this.stems.add(stem) : term;
    return this.#entries.add(key);
  }

  termOf(entry: number): number {
    return this.#terms[entry];
  }

  spellingOf(entry: number): string {
    return this.#entries.textOf(entry).slice(1);
  }

  /** Undefined where nothing is new. */
  takeNewPart(): DictionaryPart | undefined {
    const saved = this.#saved;
    if (saved.entries === this.size) return undefined;
    const [entries, stems] = [this.#entries.pack(saved.entries), this.stems.pack(saved.stems)];
    this.#saved = { entries: this.size, stems: this.stems.size };
    return {
      ...{ entryCodes: entries.codes, entryLengths: entries.lengths, entryHashes: entries.hashes },
      entryTerms: this.#terms.subarray(saved.entries, this.size),
      ...{ stemCodes: stems.codes, stemLengths: stems.lengths, stemHashes: stems.hashes },
    };
  }
}
