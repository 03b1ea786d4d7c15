import { z } from 'zod';

/** What is counted among patents. Any other document always counts by itself. */
export const unit = z.enum(['family', 'publication']);
export type Unit = z.infer<typeof unit>;

/** Why Skein joined publications for which no source names a family, the strongest reason first. */
export const FAMILY_EVIDENCE = ['application', 'priorities', 'filing', 'text'] as const;
export type FamilyEvidence = (typeof FAMILY_EVIDENCE)[number];

/** A patent family with two or more publications in the project. */
export interface Family {
  /** For a filter's `group`. */
  id: number;
  size: number;
  /** The weakest reason that it rests on, or null where the sources name all its members. */
  inferred: FamilyEvidence | null;
}

/** What a patent's family is inferred from. */
export interface FamilyCandidate {
  key: string;
  title: string;
  /** As its source names it. */
  family: string | null;
  applicationNumber: string | null;
  priorityNumbers: string[];
  priorityDate: number | null;
  inventors: string[];
}
