import type { Entry, Origin } from '../../protocol/records.ts';

/** A message that is still to be parsed: the bytes of an internet message or of an MSG file. */
export interface RawMessage {
  type: 'raw';
  origin: Origin;
  bytes: Uint8Array;
  label?: string;
  /** The `From ` line before it in an mbox. */
  separator?: string;
}

/** An Exchange address and the internet address that a message gave for the same person. */
export interface Alias {
  type: 'alias';
  exchange: string;
  address: string;
}

export type Parsed = Entry | Alias;

/** What mail readers yield. */
export type Item = Parsed | RawMessage;
