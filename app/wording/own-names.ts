import { BULK_KINDS } from '../protocol/bulk.ts';

export const BULK_MAIL = 'Bulk mail';
/** Ends the name of a node in which nothing is common, so that the name fits only parts of it. */
export const AND_OTHERS = 'etc.';

/** Parts of names that are Skein's wording. They quote no document, so no export or removal holds them back. */
export const OWN_NAMES: ReadonlySet<string> = new Set([BULK_MAIL, AND_OTHERS, ...Object.values(BULK_KINDS)]);

/** A name from what is left of its parts. Empty where none is. */
export function joinName(parts: string[]): string {
  const named = parts.filter((part) => part !== AND_OTHERS);
  return [...named, ...(named.length > 0 && named.length < parts.length ? [AND_OTHERS] : [])].join(', ');
}
