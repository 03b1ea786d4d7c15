import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

const advanced = (label: string, help: string): { label: string; help: string; advanced: true } => ({
  label,
  help,
  advanced: true,
});

export const clusterRequest = z.object({
  k: z.int().min(1).optional().meta({ label: 'Number of clusters', help: 'Left out, Skein chooses one.' }),
  balance: z.number().min(0).max(1).default(0.5).meta({
    label: 'Text against links',
    help: 'At 0 only the words count, at 1 only who writes to or cites whom.',
  }),
  method: z
    .enum(['joint', 'nmf', 'symnmf', 'hierarchical', 'laplacian'])
    .default('joint')
    .meta(
      advanced(
        'Method',
        'joint uses text and links, nmf only text and symnmf only links; hierarchical splits clusters in two, again and again; laplacian groups by who takes part, guided by the text.',
      ),
    ),
  view: z
    .enum(['documents', 'people'])
    .default('documents')
    .meta(advanced('What is clustered', 'With people, each document follows its people and its words.')),
  preset: z
    .enum(['paper'])
    .optional()
    .meta(advanced('Variant', 'JointNMF exactly as its authors published it, without Skein’s additions.')),
  tree: z
    .enum(['topics', 'none'])
    .optional()
    .meta(
      advanced(
        'Tree',
        'Whether clusters are divided into topics and matters. Left out, they are unless you set the number of clusters or another method.',
      ),
    ),
  neighbours: z
    .enum(['use', 'ignore'])
    .default('use')
    .meta(
      advanced(
        'Similar texts',
        'Whether groups of similar texts give the number of clusters, and stand in for links where those are weak.',
      ),
    ),
  sampleSize: z
    .int()
    .min(100)
    .optional()
    .meta(
      advanced(
        'Sample size',
        'Finds the clusters in so many documents, and places the others in them. Left out, 250,000 where there are over 500,000.',
      ),
    ),
  seed: rowId.default(0).meta(advanced('Seed', 'The same seed gives the same result.')),
  starts: z
    .int()
    .min(1)
    .max(100)
    .optional()
    .meta(advanced('Starts', 'Keeps the best of this many, and measures stability on the others.')),
  solver: z
    .enum(['hals', 'pivoting'])
    .optional()
    .meta(
      advanced(
        'Solver',
        'hals is fast; block principal pivoting, which the published method uses, is exact in each step.',
      ),
    ),
  alpha: z
    .number()
    .min(1e-6)
    .max(1e6)
    .optional()
    .meta(advanced('Alpha', 'The weight of the links. Left out, it follows from the balance.')),
  beta: z
    .number()
    .min(0)
    .max(1e6)
    .optional()
    .meta(
      advanced(
        'Beta',
        'How closely the two copies of H must agree. Left out, alpha times the strongest link.',
      ),
    ),
  senderWeight: z
    .number()
    .min(0)
    .max(100)
    .default(1)
    .meta(advanced('Weight of senders', 'How much a sender, author or inventor ties documents together.')),
  recipientWeight: z
    .number()
    .min(0)
    .max(100)
    .default(1)
    .meta(advanced('Weight of recipients', 'How much a recipient ties messages together.')),
});
export type ClusterRequest = z.output<typeof clusterRequest>;

/** Makes a new run from an earlier one. */
export const steerRequest = z.object({
  run: rowId.optional(),
  change: z.discriminatedUnion('action', [
    z.object({ action: z.literal('split'), cluster: rowId }),
    z.object({ action: z.literal('merge'), clusters: z.array(rowId).min(2) }),
    z.object({ action: z.literal('remove-word'), word: z.string().trim().min(1) }),
    z.object({
      action: z.literal('seed'),
      words: z.array(z.string()).default([]),
      /** The project's numbers, or the ids that exports show. */
      documents: z.array(z.union([rowId, z.string()])).default([]),
    }),
    z.object({ action: z.literal('refine') }),
  ]),
});
export type SteerRequest = z.output<typeof steerRequest>;

export interface ClusterResult {
  run: number;
  fitSeconds: number;
  clusters: {
    id: number;
    size: number;
    /** Skein's, even where the analyst gave another. */
    name: string;
    keywords: string[];
    stability: number | null;
    /** Addresses or names, the most central first, where people were clustered. */
    people?: string[];
    bulk?: true;
  }[];
  unassigned: number;
  /** How many names and notes are newly without a cluster. */
  unplacedNames: number;
  choice?: RunRecord['choice'];
  tree?: TopicNode;
  /** The topics and matters below the clusters, each after its parent, and siblings by size. */
  topics?: { id: number; parent: number; name: string; size: number }[];
}

export interface Keyword {
  word: string;
  /** The first keyword has 1. */
  weight: number;
}

export interface Cluster {
  /** From 1. */
  id: number;
  size: number;
  /** Skein's name for it. Where it has none, its first keywords serve. */
  name?: string;
  keywords: Keyword[];
  /** From 0 to 1: how well other seeds find it again. Null where none was tried. */
  stability: number | null;
  /** Person ids, the most central first, where people were clustered. */
  people?: number[];
  /** It is the run's last, and gathers the bulk mail, which took no part in the fit. */
  bulk?: true;
}

export interface ClusterView extends Cluster {
  /** The analyst's name for it, or else Skein's. */
  name: string;
  named: boolean;
  note: string;
  /** Those of its `size` that are new. */
  new: number;
}

export interface TopicNode {
  keywords: string[];
  /** The clusters under this node; one at a leaf. */
  clusters: number[];
  children: TopicNode[];
}

/** All that is needed to say how a run was made, and to make it again. */
export interface RunRecord {
  /** Such as `Text and links (JointNMF), 20 clusters` or `Split of cluster 3`. */
  description: string;
  request: ClusterRequest;
  /** Another solver fitted it, so Skein cannot repeat it. */
  outsideFactors?: boolean;
  /** Where it was steered from an earlier run. */
  steering?: { parent: number; change: SteerRequest['change'] };
  /** Where only some of the documents were fitted. */
  sample?: { fitted: number; placed: number };
  /** What the method worked out for itself, such as alpha and beta. */
  details: Record<string, string | number>;
  stopWords: string[];
  /** The rules whose documents were set aside from it. */
  rules?: number[];
  backend: string;
  version: string;
  inputHash: string;
  fitSeconds: number;
  /** The numbers of clusters that were tried, where none was given, each with the share of similar documents
   * that it keeps together, beyond chance. */
  choice?: { k: number; score: number }[];
  tree?: TopicNode;
}

export interface Run extends RunRecord {
  id: number;
  at: string;
}

/** Documents that came after a run's fit. */
export interface NewDocuments {
  placed: number;
  /** They fit no cluster, and count among the unassigned. */
  unplaced: number;
}

export interface RunView extends Run {
  clusters: ClusterView[];
  unassigned: number;
  new: NewDocuments;
  /** Documents that were imported or restored after the run, and that it leaves out. */
  newer: number;
}

export interface RunComparison {
  /** Documents in cluster `first` of one run and `second` of the other, most first. */
  overlaps: { first: number; second: number; count: number }[];
}

export const clusteringMethods = {
  /** Newest first. */
  'runs.list': { params: z.object({}), result: z.custom<Run[]>() },
  /** By default the run being shown. Null where the project has none. */
  'runs.get': { params: z.object({ run: rowId.optional() }), result: z.custom<RunView | null>() },
  'runs.compare': { params: z.object({ first: rowId, second: rowId }), result: z.custom<RunComparison>() },
} satisfies MethodMap;

export const clusteringJobs = {
  cluster: { params: clusterRequest, result: z.custom<ClusterResult>() },
  steer: { params: steerRequest, result: z.custom<ClusterResult>() },
} satisfies MethodMap;
