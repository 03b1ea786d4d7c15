// The threads that parse mail load this, so it imports no schema library.

/** What a reader of mail notes on a document whose reading the analyst should know about. Projects store these names. */
export const MARK_NAMES = [
  'unreadable',
  'charset-assumed',
  'encrypted',
  'wrapper-damaged',
  'file-in-body',
  'date-from-received',
  'date-from-separator',
] as const;
export type Mark = (typeof MARK_NAMES)[number];

/** `name` follows “marked” in counts and tables; `meaning` is shown on the document. */
export const MARKS: Record<Mark, { name: string; meaning: string }> = {
  unreadable: {
    name: 'unreadable text',
    meaning: 'Some characters could not be read, or may be wrong. A search may miss their words.',
  },
  'charset-assumed': {
    name: 'character set assumed',
    meaning:
      'It names no character set and was read as Western European. Letters beyond A to Z may be wrong.',
  },
  encrypted: {
    name: 'encrypted',
    meaning: 'It is encrypted. What is encrypted was not read, and a search cannot find it.',
  },
  'wrapper-damaged': {
    name: 'part not opened',
    meaning: 'Its winmail.dat, signed part or RTF body could not be opened. Text or files may be missing.',
  },
  'file-in-body': {
    name: 'file in the body',
    meaning:
      'A file stood in its body, and is listed as attached. If it is text, it is shown apart and a search finds its words.',
  },
  'date-from-received': {
    name: 'date from Received',
    meaning: 'It has no readable Date. The date is when a mail server first received it.',
  },
  'date-from-separator': {
    name: 'date from the mbox separator',
    meaning: 'It has no readable Date. The date is when it was put in its mailbox file, perhaps much later.',
  },
};

export interface MarkCount {
  mark: Mark;
  documents: number;
}
