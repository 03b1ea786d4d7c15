/** How a file stands in the bytes that carry it. Projects store this. */
export type PartEncoding =
  /** Bytes `from` to `to` of the file. */
  | { type: 'raw'; from: number; to: number }
  /** With `newline` after each `width` characters but the last. */
  | { type: 'base64'; width: number; newline: string }
  /** The file's first `lines` lines of 45 bytes, with `zero` for six zero bits. */
  | { type: 'uuencode'; lines: number; zero: string; newline: string };

/** A file that was taken out of the bytes that carry it. It goes back before byte `at` of the rest. */
export interface Cut<File> {
  at: number;
  file: File;
  encoding: PartEncoding;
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
}

/** `headers` are the transport headers of an item in a PST, which has no bytes of its own. */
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
