import { plainName } from '../../wording/plain-name.ts';

/** Names that a reader would take for one another are one name. */
export function isSameName(first: string, second: string): boolean {
  return plainName(first) === plainName(second);
}
