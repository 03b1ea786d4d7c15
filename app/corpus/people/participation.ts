import type { Role } from '../../protocol/records.ts';

export const ROLES: readonly Role[] = ['from', 'to', 'cc', 'bcc', 'author', 'inventor', 'applicant'];

/** Who is named on each document, as compressed rows. */
export interface Participation {
  /** documents + 1 offsets into `parties` and `roles`. */
  offsets: Int32Array;
  parties: Int32Array;
  /** Positions in `ROLES`. */
  roles: Uint8Array;
}

/** One pair of address and name. */
export interface Spelling {
  id: number;
  address: string;
  name: string;
}

export function isRecipient(role: Role): boolean {
  return role === 'to' || role === 'cc' || role === 'bcc';
}

/** The parties of one message. The sender is undefined where it has none. */
export function partiesOf(
  { offsets, parties, roles }: Participation,
  row: number,
): { sender?: number; recipients: number[] } {
  const found: { sender?: number; recipients: number[] } = { recipients: [] };
  for (let at = offsets[row]; at < offsets[row + 1]; at++) {
    if (ROLES[roles[at]] === 'from') found.sender = parties[at];
    else if (isRecipient(ROLES[roles[at]])) found.recipients.push(parties[at]);
  }
  return found;
}
