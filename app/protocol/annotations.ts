import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** Every run numbers its clusters anew, so a number alone names none. */
export interface ClusterRef {
  run: number;
  id: number;
}

/** What the analyst wrote about a cluster, a topic or a matter. Either may be empty. */
export interface ClusterAnnotation {
  name: string;
  note: string;
}

/** One whose cluster has no heir in a run, or whose own run was deleted. */
export interface UnplacedAnnotation extends ClusterAnnotation {
  id: number;
  /** Its documents that are still in the project. */
  documents: number;
  /** The cluster that now holds most of them. */
  nearest: { cluster: number; documents: number } | null;
  /** The few topics that fit them best, where any holds some. */
  topics?: { topic: number; documents: number }[];
}

const text = z.string().trim();
/** `cluster` may be any node of the run's tree, since topics are numbered on from the clusters. */
const cluster = z.object({ run: rowId, cluster: rowId });

export const annotationMethods = {
  /** An empty name brings back Skein's. */
  'edit.cluster': {
    params: cluster.extend({ name: text.optional(), note: text.optional() }),
    result: z.void(),
  },
  /** By default in the current run. They are listed also where there is no run. */
  'annotations.unplaced': {
    params: z.object({ run: rowId.optional() }),
    result: z.custom<UnplacedAnnotation[]>(),
  },
  /** Gives an unplaced name and note to a cluster, which also keeps its own. */
  'edit.placeAnnotation': { params: cluster.extend({ annotation: rowId }), result: z.void() },
  'edit.discardAnnotation': { params: z.object({ annotation: rowId }), result: z.void() },
  /** Each cluster of one run that has an heir in the other, with that heir. None where a run has been deleted. */
  'runs.heirs': { params: z.object({ from: rowId, to: rowId }), result: z.custom<[number, number][]>() },
} satisfies MethodMap;
