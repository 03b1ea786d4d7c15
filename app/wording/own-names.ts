import { BULK_KINDS } from '../protocol/bulk.ts';

export const BULK_MAIL = 'Bulk mail';

/** Parts of names that are Skein's wording. They quote no document, so no export or removal holds them back. */
export const OWN_NAMES: ReadonlySet<string> = new Set([BULK_MAIL, ...Object.values(BULK_KINDS)]);
