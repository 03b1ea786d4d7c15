import { z } from 'zod';
import type { FileOutcome } from './attachments.ts';
import type { Span } from './documents.ts';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** An attachment, or a member of an attached archive. */
export interface Attachment {
  id: number;
  /** That of a member begins with its archive's. */
  name: string;
  type: string;
  /** These three are null where the project has only its name. */
  file: number | null;
  bytes: number | null;
  sha256: string | null;
  outcome: FileOutcome;
  reason: string;
  characters: number;
  /** The document that an attached message became. */
  message: number | null;
}

/** An attachment whose name or text holds what a query looks for. */
export interface AttachmentMatch extends Pick<Attachment, 'id' | 'name'> {
  nameMatches: Span[];
  /** Empty where only the name matches. */
  snippet: string;
  snippetMatches: Span[];
}

export interface AttachmentText {
  /** A form feed ends each page of a PDF. */
  text: string;
  matches: Span[];
}

/** An attachment, or a message as it was received. */
const original = z.union([z.object({ attachment: rowId }), z.object({ document: rowId })]);
export type Original = z.infer<typeof original>;

export const attachmentViewMethods = {
  'attachments.text': {
    params: z.object({ attachment: rowId, query: z.string().default('') }),
    result: z.custom<AttachmentText>(),
  },
  /** The name under which each file first came, or null where it has gone. */
  'attachments.names': {
    params: z.object({ files: z.array(z.string()) }),
    result: z.custom<(string | null)[]>(),
  },
  /** A harmless name to suggest. It refuses an original that the project does not have. */
  'attachments.fileName': { params: z.object({ original }), result: z.string() },
  /** Says where what was saved is not as received. */
  'attachments.save': { params: z.object({ original, out: z.string() }), result: z.array(z.string()) },
} satisfies MethodMap;
