import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export const BULK_KINDS = {
  newsletter: 'Newsletters and feeds',
  notice: 'Automatic notices',
  spam: 'Advertising and spam',
} as const;
export type BulkKind = keyof typeof BULK_KINDS;

/** Why a message counts as bulk mail. Runs store a reason by its position, so a new one goes last. */
export const BULK_REASONS = {
  'automatic-header': { kind: 'notice', why: 'its headers say that a program sent it' },
  'automatic-reply': {
    kind: 'notice',
    why: 'its subject is that of an automatic reply or a delivery report',
  },
  'automatic-wording': {
    kind: 'notice',
    why: 'it says that a program sent it, and its sender never converses',
  },
  'robot-address': { kind: 'notice', why: 'it comes from the address of a service that nobody writes to' },
  template: { kind: 'notice', why: 'it is one of many that a program wrote to one pattern' },
  'list-header': {
    kind: 'newsletter',
    why: 'its headers are those of a mailing, on which there is no discussion',
  },
  subscription: { kind: 'newsletter', why: 'it offers to unsubscribe, and its sender never converses' },
  feed: {
    kind: 'newsletter',
    why: 'its sender never converses, and writes regularly to one pattern or with many links',
  },
  mailshot: { kind: 'spam', why: 'it comes from a stranger, and offers to unsubscribe' },
  promotion: { kind: 'spam', why: 'it comes from a stranger, and is worded like an advertisement' },
  'known-sender': {
    kind: 'newsletter',
    why: 'it is new, and nearly all that its sender wrote before is bulk mail',
  },
} as const satisfies Record<string, { kind: BulkKind; why: string }>;
export type BulkReason = keyof typeof BULK_REASONS;

export const bulkMethods = {
  /** Null unless the run that is shown has the document as bulk mail. */
  'bulk.reason': { params: z.object({ id: rowId }), result: z.custom<BulkReason | null>() },
} satisfies MethodMap;
