import { z } from 'zod';
import type { ImportRequest } from './importing.ts';
import type { LinkTally } from './ledger.ts';
import type { MethodMap } from './method.ts';
import type { DocumentKind } from './records.ts';

/** The parts of a project that change apart from each other. A view fetches again when one of its own does. */
export const AREAS = [
  'corpus',
  'people',
  'standings',
  'analyses',
  'runs',
  'names',
  'map',
  'labels',
  'tags',
  'notes',
  'findings',
  'zone',
  'models',
  'words',
  'searches',
  'work',
  'history',
  'evaluations',
] as const;
export type Area = (typeof AREAS)[number];

export interface Overview extends LinkTally {
  path: string;
  name: string;
  /** That of most documents, which decides the window's words. Null in an empty project. */
  kind: DocumentKind | null;
  /** It has documents of other kinds too, such as loose files beside mail. */
  mixed: boolean;
  /** Those set aside included. */
  documents: number;
  setAside: number;
  /** Some patent family has two or more publications here, so that the unit matters. */
  hasFamilies: boolean;
  /** False from the start of an import or removal until its end. Meanwhile people and links are not yet counted. */
  prepared: boolean;
  /** Those under way, and those that were stopped. Running one again finishes it. */
  unfinishedImports: ImportRequest[];
  people: number;
  labelled: number;
  findings: number;
  series: number;
  earliest: number | null;
  latest: number | null;
  /** The same on the clocks of `timeZone`. */
  localEarliest: number | null;
  localLatest: number | null;
  timeZone: string;
  /** The caller's analysis, or the whole project if that was deleted, with its current run and latest model. */
  analysis: number;
  run: number | null;
  model: number | null;
  /** That model ranks for tags: it has no confidence, and predicts no label. */
  isTagModel: boolean;
  stopWords: string[];
}

export const overviewMethods = {
  'project.overview': { params: z.object({}), result: z.custom<Overview>() },
} satisfies MethodMap;
