import { z } from 'zod';

/** Documents with a tag of these names, in any letter case, never go out in a load file. */
export const WITHHOLDING_TAGS = ['withheld', 'privileged'];

export const DEFAULT_PREFIX = 'DOC';

/** The values of the column DOCTYPE. */
export const DOCUMENT_TYPES = { message: 'Email', attachment: 'Attachment', other: 'Document' } as const;

/** The field of a message that lists the control numbers of its attachments. Projects store this name. */
export const ATTACHMENT_NUMBERS = 'Attachment numbers';

/** The JSON in the column SKEINEXACT: what a row's other cells cannot say exactly. */
export const exactValues = z.object({
  cells: z.record(z.string(), z.string()).optional(),
  parties: z
    .array(
      z.object({
        role: z.enum(['from', 'to', 'cc', 'bcc', 'author', 'inventor', 'applicant']),
        address: z.string(),
        name: z.string(),
      }),
    )
    .optional(),
  custodians: z.array(z.string()).optional(),
  date: z.int().min(-8.64e15).max(8.64e15).optional(),
});
export type ExactValues = z.infer<typeof exactValues>;

export const loadFileOptions = z.object({
  prefix: z
    .string()
    .regex(/^[A-Za-z0-9][\w-]{0,39}$/, 'It takes up to 40 letters, digits, hyphens and underscores.')
    .optional()
    .meta({
      label: 'Prefix',
      help: `What a load file’s control numbers begin with; ${DEFAULT_PREFIX} unless you give one.`,
    }),
  start: z.int().min(0).max(999_999_999).optional().meta({
    label: 'First number',
    help: 'The number of a load file’s first row; 1 unless you give one.',
  }),
  withhold: z.array(z.string().min(1)).optional().meta({
    label: 'Withhold',
    help: 'Keep documents with this tag out of a load file, as those tagged withheld or privileged always are.',
  }),
  allow: z.array(z.string().min(1)).optional().meta({
    label: 'Allow',
    help: 'Let a match with withheld text go out, by the code that the stopped export gave it.',
  }),
});
export type LoadFileOptions = z.infer<typeof loadFileOptions>;

export interface LoadFileSummary {
  /** Those with their attachments make the rows. */
  documents: number;
  rows: number;
  /** The first and last control numbers. */
  first: string;
  last: string;
  /** The rows of the privilege log. */
  withheld: number;
  /** The documents that went out because their match was allowed. */
  allowed: number;
}

export interface NamedDocument {
  /** Its number in this project. */
  row: number;
  id: string;
  title: string;
}

/** All that some outgoing documents share with withheld ones. An export that stops has these as `matches`. */
export interface WithheldMatch {
  /** Allows exactly what is shared now. A withheld document itself, or its copy, has none. */
  code: string | null;
  documents: NamedDocument[];
  /** The gravest first. `how` stands between the names of the two documents. */
  reasons: { how: string; withheld: NamedDocument }[];
  /** The reasons that are not listed. */
  more: number;
  /** Of all the passages. */
  words: number;
}
