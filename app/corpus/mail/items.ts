import type { MboxFrame } from '../../protocol/originals.ts';
import type { Entry, Origin } from '../../protocol/records.ts';

/** A message that is still to be parsed: the bytes of an internet message or of an MSG file. */
export interface RawMessage {
  type: 'raw';
  origin: Origin;
  bytes: Uint8Array;
  label?: string;
  frame?: MboxFrame;
  /** Its bytes are not to be kept. */
  isTransient?: boolean;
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
