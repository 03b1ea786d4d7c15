import { z } from 'zod';
import type { Count } from './documents.ts';
import { filter, rowId, rowIds } from './filter.ts';
import type { MethodMap } from './method.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Disc extends Point {
  radius: number;
}

/** On the map, neighbouring documents are about 1 apart. A dot of this radius touches no other. */
export const DOT_RADIUS = 0.4;

export interface MapCluster extends Disc {
  /** May be `UNASSIGNED`. */
  id: number;
  size: number;
}

/** Documents of one cluster that are alike. The disc has the area of the outline. */
export interface Subcluster extends Disc {
  cluster: number;
  size: number;
  /** What sets it apart from the rest of its cluster. None where it is the whole cluster, or what no topic holds. */
  keywords: string[];
  /** The convex hull of its documents. */
  outline: Point[];
  /** Its id in the run's tree, where it is a topic. */
  topic?: number;
  /** The named parts of that topic. */
  matters?: MapMatter[];
}

export interface MapMatter extends Disc {
  /** In the run's tree. */
  id: number;
  name: string;
  size: number;
  outline: Point[];
}

export interface ClusterLayout {
  run: number;
  clusters: MapCluster[];
  subclusters: Subcluster[];
}

/** One entry for each document of the run. The first so many, however many, are spread evenly over the map. */
export interface MapDocuments {
  ids: Int32Array;
  x: Float32Array;
  y: Float32Array;
  /** A position in `ClusterLayout.subclusters`. */
  subcluster: Int32Array;
  /** Another cluster that has a large share of the document, or else `UNASSIGNED`. */
  second: Int32Array;
  /** The positions of those that are new, where any are. Those placed after the map was drawn come last. */
  newRows?: Int32Array;
}

export interface MapScene extends ClusterLayout {
  documents: MapDocuments;
}

/** The job `layout` makes a map ready. It is stale once people have changed, and can still be drawn. */
export type MapState = 'missing' | 'stale' | 'ready';

export interface MapPerson extends Point {
  id: number;
  name: string;
  /** Among the documents that the filter lets through, as is `memberships`. */
  documents: number;
  /** The fullest first. */
  memberships: Count<number>[];
  /** How many clusters they bridge by those documents, or 0. */
  bridged: number;
}

export const shading = z.enum(['label', 'prediction', 'confidence', 'date']);
export type Shading = z.infer<typeof shading>;

export interface MapValues {
  /** In the order of `MapDocuments`, and NaN where a document has none. */
  values: Float64Array;
  /** Where there are any, the values are positions in this list, which has the commonest first. */
  categories: Count<string>[];
}

const box = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });

export const mapMethods = {
  'map.state': { params: z.object({ run: rowId }), result: z.custom<MapState>() },
  'map.scene': { params: z.object({ run: rowId }), result: z.custom<MapScene>() },
  'map.values': { params: z.object({ run: rowId, shading }), result: z.custom<MapValues>() },
  /** One bit for each of `MapDocuments`, the lowest of a byte first: whether a list of the filter has it. */
  'map.passing': { params: z.object({ run: rowId, filter }), result: z.custom<Uint8Array>() },
  /** The people most worth drawing: those who bridge clusters, then the busiest. */
  'map.people': {
    params: z.object({
      run: rowId,
      filter: filter.default({}),
      within: box.optional(),
      among: rowIds.optional(),
      limit: z.int().positive().default(40),
    }),
    result: z.custom<{ total: number; people: MapPerson[] }>(),
  },
  /** Where a new text belongs, from its row of H. Null where it has no part in any cluster. */
  'map.place': {
    params: z.object({ run: rowId, memberships: z.array(z.number()) }),
    result: z.custom<(Point & { cluster: number }) | null>(),
  },
} satisfies MethodMap;

export const mapJobs = {
  /** Works out whatever positions the run still lacks, and keeps them. */
  layout: { params: z.object({ run: rowId }), result: z.void() },
} satisfies MethodMap;
