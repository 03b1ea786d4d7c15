/** Projects store these names. Uuencoding writes six zero bits as a backtick, or else as a space. */
export type PartEncoding = 'raw' | 'base64' | 'uuencode' | 'uuencode-spaces';

/** From byte `at` of the whole stand bytes `from` to `to` of an encoded file. `newline` is 1 for LF and 2 for CRLF. */
export type Run = [at: number, from: number, to: number, lineWidth: number, newline: number];

/** A file that was taken out of the bytes that carry it. Projects store this. */
export interface Cut<File> {
  file: File;
  encoding: PartEncoding;
  runs: Run[];
}

/** Bytes on their way to the store. */
export interface Packed {
  /** Of the whole, in hexadecimal. */
  sha256: string;
  bytes: number;
  /** What is left after the cuts, compressed with Zstandard. */
  compressed: Uint8Array;
  cuts?: Cut<PackedFile>[];
  /** Its id, once the store has it and `compressed` has been let go. */
  stored?: number;
}

export interface PackedFile extends Packed {
  /** The type of an attached message or a wrapper such as winmail.dat, which the mail reader has read already. */
  readAs?: string;
  /** Of a text file, as its message names it. */
  charset?: string;
  /** What a load file gives as its text. */
  suppliedText?: string;
}

/** `headers` are all that there is of an item in a PST, or of a message that carried a removed one. */
export type OriginalForm = 'mime' | 'msg' | 'headers';

/** What stood around a message in its mbox. Projects store this. */
export interface MboxFrame {
  /** The `From ` line with its line end, a character for each byte. */
  separator: string;
  /** Which of the message's lines that match `>*From `, counted from 0, had no `>` added. */
  unquoted?: number[];
  /** The empty line after it, where that is not one line feed. */
  gap?: string;
}

export interface PackedOriginal extends Packed {
  form: OriginalForm;
  frame?: MboxFrame;
}
