import { z } from 'zod';

export const PLANC_DEFAULTS = { ranks: 1, k: 20 };
const MAX_RANKS = 4096;

const method = z.enum(['joint', 'nmf']);
export type PlancMethod = z.infer<typeof method>;

export const plancOptions = z.object({
  ranks: z
    .int()
    .min(1)
    .max(MAX_RANKS)
    .optional()
    .meta({
      label: 'Ranks',
      help: `How many MPI processes PLANC will have; ${PLANC_DEFAULTS.ranks} unless you give a number.`,
    }),
  k: z
    .int()
    .min(2)
    .optional()
    .meta({
      label: 'Number of clusters',
      help: `How many PLANC is to find; ${PLANC_DEFAULTS.k} unless you give a number.`,
    }),
  method: method.optional().meta({
    label: 'Method',
    help: 'What PLANC is to run. Left out, it is joint where the documents share citations or people.',
  }),
});

/** The names in the folder. PLANC adds the place in the grid to those of the matrices, and `_W` or `_H` to `factors`. */
export const PLANC_FILES = {
  text: 'skein-X',
  links: 'skein-S',
  factors: 'skein-factors',
  manifest: 'skein-planc.json',
  checksums: 'skein-planc.sha256',
};

export const plancManifest = z.object({
  method,
  k: z.int(),
  documents: z.int(),
  terms: z.int(),
  /** The ranks, as rows × columns. */
  grid: z.tuple([z.int(), z.int()]),
  /** JointNMF's weights for S itself, and what the written S is multiplied by. */
  weights: z.object({ alpha: z.number(), beta: z.number(), scale: z.number().positive() }).optional(),
  /** Of the counts of terms. Factors belong to no other. */
  textHash: z.string(),
  /** As in the record of a run: it also changes with people and citations. */
  inputHash: z.string(),
  /** For a POSIX shell, in the folder. */
  command: z.string(),
  warning: z.string().optional(),
});
export type PlancManifest = z.infer<typeof plancManifest>;

export interface PlancSummary extends Pick<PlancManifest, 'method' | 'k' | 'documents' | 'terms' | 'grid'> {
  /** For a POSIX shell, in any folder. */
  command: string;
  /** Where PLANC will write H. Absent where a filter keeps the result from coming back as a run. */
  h?: string;
}
