import { hash } from 'node:crypto';

const DIGEST_BYTES = 16;

/** Only digests are stored, so that the fingerprints of a removed document can stay and keep it out. */
export function digestOf(fingerprint: string): Buffer {
  // By way of a string it takes half the time, since the bytes then come from Buffer's pool.
  return Buffer.from(hash('sha256', fingerprint).slice(0, 2 * DIGEST_BYTES), 'hex');
}
