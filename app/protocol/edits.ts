import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export interface Edit {
  at: string;
  /** Such as `Label 3 documents “relevant”`. */
  description: string;
}

export interface SteppedEdit extends Edit {
  /** The documents whose labels it changed. */
  labelled: number[];
  /** And those whose tags or noes it changed. */
  decided: number[];
}

export interface History {
  /** Oldest first; undo takes back the last. */
  done: Edit[];
  redo: Edit | null;
}

const text = z.string().trim();
const edit = <Shape extends z.ZodRawShape>(
  shape: Shape,
): { params: z.ZodObject<Shape>; result: z.ZodVoid } => ({
  params: z.object(shape),
  result: z.void(),
});

/** The analyst's own work. Each call is saved at once and can be undone. */
export const editMethods = {
  'edit.showRun': edit({ run: rowId }),
  /** Takes effect in the next run. */
  'edit.stopWord': edit({ word: text.min(1), stopped: z.boolean() }),
  /** The others join the first. */
  'edit.mergePeople': edit({ people: z.array(rowId).min(2) }),
  /** These spellings leave their person and together become another. */
  'edit.splitPerson': edit({ parties: z.array(rowId).min(1) }),
  'edit.renamePerson': edit({ person: rowId, name: text }),
  /** An IANA name. */
  'edit.timeZone': edit({ zone: text }),
  'history.undo': { params: z.object({}), result: z.custom<SteppedEdit | null>() },
  'history.redo': { params: z.object({}), result: z.custom<SteppedEdit | null>() },
  'history.get': { params: z.object({}), result: z.custom<History>() },
} satisfies MethodMap;
