import { hash } from 'node:crypto';

const DIGEST_BYTES = 16;

/** Only digests are stored, so that the fingerprints of a removed document can stay and keep it out. */
export function digestOf(fingerprint: string): Buffer {
  return hash('sha256', fingerprint, 'buffer').subarray(0, DIGEST_BYTES);
}
