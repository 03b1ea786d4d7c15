import { Dictionary, type DictionaryPart } from '../../corpus/text/dictionary.ts';
import type { Wording } from '../../corpus/text/lexicon.ts';
import type { TermRows } from '../../corpus/text/term-counter.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { Task } from '../../protocol/progress.ts';
import {
  deleteSegments,
  listSegments,
  loadSegment,
  readTextState,
  saveSegment,
  saveTextState,
  SEGMENT_KINDS,
  type SegmentKind,
} from '../../store/preparation/segments.ts';
import type { StoredArray } from '../../store/arrays.ts';
import type { Project } from '../../store/project.ts';
import type { Outline } from './outline.ts';
import type { PassRunner } from './pass-runner.ts';

/** Every document has a record, though only mail has shingles. */
export interface ShingleSegment {
  documents: Int32Array;
  offsets: Int32Array;
  /** Pairs of a record's position and the hash of a tag on its subject. */
  tags: Int32Array;
  hashes: Int32Array;
  tails: Uint16Array;
}

export interface CountSegment extends TermRows {
  documents: Int32Array;
  /** Of all that the cleaning and the counts depend on, apart from `flags`. */
  signatures: Int32Array;
  digests: Int32Array;
  /** Those by which each message was cleaned. */
  flagOffsets: Int32Array;
  flags: Uint8Array;
}

export interface FileSegment {
  files: Int32Array;
  letterShares: Float32Array;
  offsets: Int32Array;
  entries: Int32Array;
  weights: Float32Array;
}

interface Segments {
  shingles: ShingleSegment;
  counts: CountSegment;
  'file terms': FileSegment;
  dictionary: DictionaryPart;
}

/** What each step of preparing the text works with. */
export interface TextContext {
  outline: Outline;
  segments: TextSegments;
  runner: PassRunner;
  task: Task;
}

interface TextState {
  wording: Wording;
  /** Counts with a lower number are there only for earlier runs. */
  first: number;
  /** When a preparation last finished: the next number, and the threshold of boilerplate. */
  finished?: { before: number; common: number };
}

/** The segments that the present corpus is built on. Each is committed by itself, so a stop loses at most one. */
export class TextSegments {
  readonly project: Project;
  readonly dictionary: Dictionary;
  readonly rowOf: (document: number) => number;
  readonly #state: TextState;
  readonly #numbers: Record<SegmentKind, number[]>;
  #next: number;

  /** Starts afresh if asked to, if the corpus is now read another way, or if it has lost a document. */
  constructor(project: Project, documents: Int32Array, wording: Wording, anew: boolean) {
    this.project = project;
    this.rowOf = rowFinder(documents);
    const stored = SEGMENT_KINDS.map((kind) => [kind, listSegments(project, kind)] as const);
    this.#numbers = Object.fromEntries(stored) as Record<SegmentKind, number[]>;
    this.#next = 1 + Math.max(0, ...stored.map(([, numbers]) => numbers.at(-1) ?? 0));
    const state = anew ? undefined : (readTextState(project) as TextState | undefined);
    const holds = state && JSON.stringify(state.wording) === JSON.stringify(wording) && !this.#hasLost();
    this.#state = holds ? state : this.#startAfresh(wording);
    this.#next = Math.max(this.#next, this.#state.finished?.before ?? this.#state.first);
    this.#numbers.counts = this.#numbers.counts.filter((number) => number >= this.#state.first);
    const parts = this.list('dictionary').values();
    this.dictionary = new Dictionary(
      wording,
      parts.map((number) => loadSegment<DictionaryPart>(project, 'dictionary', number)),
    );
  }

  get finished(): TextState['finished'] {
    return this.#state.finished;
  }

  /** Ascending. */
  list(kind: SegmentKind): readonly number[] {
    return this.#numbers[kind];
  }

  load<Kind extends SegmentKind, Name extends keyof Segments[Kind]>(
    kind: Kind,
    number: number,
    names: readonly Name[],
  ): Pick<Segments[Kind], Name> {
    const arrays = loadSegment<Record<Name, StoredArray>>(this.project, kind, number, names);
    return arrays as Pick<Segments[Kind], Name>;
  }

  /** In one transaction with the dictionary's new words and whatever `also` writes. Returns its number. */
  save<Kind extends SegmentKind>(kind: Kind, segment: Segments[Kind], also: () => void): number {
    return this.project.write([], () => {
      const part = this.dictionary.takeNewPart();
      if (part) this.#add('dictionary', part);
      also();
      return this.#add(kind, segment);
    });
  }

  /** Within the transaction that saves the preparation. */
  finish(common: number): void {
    saveTextState(this.project, { ...this.#state, finished: { before: this.#next, common } });
  }

  /** `used` has the number of each latest record's segment. */
  deleteUnused(kind: SegmentKind, used: Iterable<number>): void {
    const kept = new Set(used);
    const unused = this.list(kind).filter((number) => !kept.has(number));
    deleteSegments(this.project, kind, unused);
  }

  #add(kind: SegmentKind, segment: object): number {
    saveSegment(this.project, kind, this.#next, segment);
    this.#numbers[kind].push(this.#next);
    return this.#next++;
  }

  #hasLost(): boolean {
    return this.list('shingles').some((number) =>
      this.load('shingles', number, ['documents']).documents.some((id) => this.rowOf(id) < 0),
    );
  }

  #startAfresh(wording: Wording): TextState {
    const state = { wording, first: this.#next };
    this.project.write([], () => {
      for (const kind of SEGMENT_KINDS)
        if (kind !== 'counts') deleteSegments(this.project, kind, this.#numbers[kind].splice(0));
      saveTextState(this.project, state);
    });
    return state;
  }
}

/** By row: where each document's latest record stands. */
export class Latest {
  /** 0 where it has none. */
  readonly segments: Int32Array;
  /** By segment: the rows of all its records. */
  readonly rows = new Map<number, Int32Array>();

  constructor(documents: number) {
    this.segments = new Int32Array(documents);
  }

  /** Takes the segments in ascending order. */
  add(segment: number, rows: Int32Array): void {
    this.rows.set(segment, rows);
    for (let index = 0; index < rows.length; index++) this.segments[rows[index]] = segment;
  }

  /** The rows of a segment's records, with −1 for those that were replaced. */
  rowsIn(segment: number): Int32Array {
    return (this.rows.get(segment) ?? new Int32Array()).map((row) =>
      this.segments[row] === segment ? row : -1,
    );
  }

  /** Those that hold a latest record, ascending. */
  used(): number[] {
    return [...this.rows].flatMap(([segment, rows]) =>
      rows.some((row) => this.segments[row] === segment) ? segment : [],
    );
  }
}

export function rowsWhere(count: number, isWanted: (row: number) => boolean): Int32Array {
  const rows: number[] = [];
  for (let row = 0; row < count; row++) if (isWanted(row)) rows.push(row);
  return Int32Array.from(rows);
}
