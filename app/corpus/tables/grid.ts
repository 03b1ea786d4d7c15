export interface Row {
  /** Of its first line in a text file, or of the row in a sheet. Counts from 1. */
  number: number;
  /** Trimmed. */
  cells: string[];
  /** Why the row cannot be used. */
  problem?: string;
  /** It comes after a broken line, and may be the rest of that record. */
  suspect?: boolean;
}

/** Rows of cells, before anything is known of a header. */
export interface Grid {
  format: string;
  sheet?: string;
  /** The format has one way to write numbers, whatever the language of its author. */
  typed: boolean;
  /** The first rows. */
  sample: Row[];
  position(row: Row): string;
  /** All rows from the start, in batches. May be called again. */
  rows(): AsyncIterable<Row[]>;
}

export const SAMPLE_ROWS = 200;

export async function sampleOf(batches: AsyncIterable<Row[]>): Promise<Row[]> {
  let sample: Row[] = [];
  for await (const batch of batches) {
    sample = sample.concat(batch);
    if (sample.length >= SAMPLE_ROWS) break;
  }
  return sample.slice(0, SAMPLE_ROWS);
}

/** A cell as a message quotes it. */
export function quoted(cell: string): string {
  return `"${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}"`;
}

/** Espacenet lists a patent's publications and their dates one below the other. */
export function firstLine(cell: string): string {
  return cell.split('\n', 1)[0].trim();
}
