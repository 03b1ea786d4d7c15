import { z } from 'zod';
import type { Span } from './documents.ts';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export const LONGEST_PASSAGE = 20_000;

/** A text of a document: its own, its claims, or that of the attachment with this id. */
const textPart = z.union([z.enum(['text', 'claims']), rowId]);
export type TextPart = z.infer<typeof textPart>;

export interface Finding {
  id: string;
  document: number;
  /** The document's id in the input and in exports. */
  key: string;
  title: string;
  /** As the document spells them. */
  sender: string;
  passage: string;
  /** Null where the document was corrected since, and no longer has these words. */
  place: (Span & { part: TextPart }) | null;
  /** Some of it is text that the message quotes or forwards, which its sender may not have written. */
  isQuoted: boolean;
  attachment: { name: string; sha256: string | null } | null;
  note: string;
  /** Of the event, and the document's unless `hasOwnDate`. */
  date: FindingDate | null;
  hasOwnDate: boolean;
  documentDate: FindingDate | null;
  setAside: boolean;
  by: string;
  at: string;
}

export interface FindingDate {
  /** `2001`, `2001-05`, `2001-05-14`, or a moment in UTC. */
  iso: string;
  /** In the project's zone, such as `14 May 2001, 09:30`. */
  shown: string;
  /** Such as `UTC-05:00`. Empty without a time. */
  offset: string;
}

/** As typed. Empty for the document's own. */
const date = z.string().trim();
const note = z.string().trim();

export const findingMethods = {
  /** In order of time. Those on documents that are set aside are among them. */
  'findings.list': { params: z.object({ filter }), result: z.custom<Finding[]>() },
  /** In any analysis, and in the order of the text. */
  'findings.of': { params: z.object({ document: rowId }), result: z.custom<Finding[]>() },
  /** With no `part`, the passage is looked for in all of them. Of several like it, that nearest to `start` is meant. */
  'edit.addFinding': {
    params: z.object({
      document: rowId,
      passage: z.string(),
      part: textPart.optional(),
      start: rowId.default(0),
      note: note.default(''),
      date: date.default(''),
    }),
    result: z.custom<Finding>(),
  },
  'edit.changeFinding': {
    params: z.object({ id: z.string(), note: note.optional(), date: date.optional() }),
    result: z.custom<Finding>(),
  },
  'edit.deleteFinding': { params: z.object({ id: z.string() }), result: z.custom<Finding>() },
} satisfies MethodMap;
