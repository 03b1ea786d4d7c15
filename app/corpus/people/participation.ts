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

export const FROM = ROLES.indexOf('from');
const RECIPIENT_CODES = Uint8Array.from(ROLES, (role) => Number(isRecipient(role)));

/** For a position in `ROLES`. */
export function isRecipientCode(role: number): boolean {
  return RECIPIENT_CODES[role] === 1;
}

/** By row: the party that sent it, or -1. */
export function findSenders({ offsets, parties, roles }: Participation): Int32Array {
  const senders = new Int32Array(offsets.length - 1).fill(-1);
  for (let row = 0; row < senders.length; row++)
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (roles[at] === FROM) senders[row] = parties[at];
  return senders;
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
