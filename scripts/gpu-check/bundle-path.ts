import { fileURLToPath } from 'node:url';

/** A file of the unpacked check. */
export function inBundle(name: string): string {
  return fileURLToPath(import.meta.resolve(`#bundle/${name}`));
}
