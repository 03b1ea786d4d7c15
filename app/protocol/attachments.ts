// The processes that read files load this, so it imports no schema library.

/** Projects store these names. */
export const FILE_OUTCOMES = ['read', 'needs-ocr', 'encrypted', 'unsupported', 'failed'] as const;
export type FileOutcome = (typeof FILE_OUTCOMES)[number];

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
  /** Of a text file, as its message names it. */
  charset?: string;
}

/** What reading one file gave. */
export interface Extraction {
  /** Its usual extension, such as `pdf` or `docx`, told from its content. Empty where unknown. */
  type: string;
  outcome: FileOutcome;
  /** Why it was not read, or not all of it. Empty otherwise. */
  reason: string;
  /** A form feed ends each page of a PDF. */
  text: string;
  /** The pages, from 0, that are pictures with no text. */
  scans?: number[];
  /** The files in an archive, which are each read in turn. */
  members?: NamedFile[];
  title?: string;
  author?: string;
  /** Milliseconds since 1970 in UTC. */
  date?: number;
}

/** The reason of a picture that is `unsupported` only for its size. Projects store it, and counts tell such files by it. */
export const SMALL_PICTURE = 'It is a small picture, such as a logo.';
