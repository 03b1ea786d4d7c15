import type { Data, Settings } from '../../analysis/clustering/data.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { undirected } from '../../numeric/sparse.ts';
import type { ClusterRequest } from '../../protocol/clusters.ts';
import type { Corpus, Hypergraph } from '../preparation/corpus.ts';

export interface ClusteringInput {
  data: Data;
  /** Row of `data.incidence` to its person id, or −1 for a thread, family or class. */
  people: Int32Array;
  /** Row to thread or patent family. */
  threads: Int32Array;
}

const DEFAULT_STARTS = 4;
/** Among fewer documents, a text's nearest neighbours reach well beyond its subject. */
const FEWEST_FOR_NEIGHBOURS = 300;

export function hypergraphOf(
  corpus: Corpus,
  { preset, senderWeight, recipientWeight }: ClusterRequest,
): Hypergraph {
  return corpus.hypergraph({
    style: preset === 'paper' ? 'plain' : 'balanced',
    senderWeight,
    recipientWeight,
  });
}

/** Every part of a run asks for the same hypergraph, which takes a pass over all the project's documents. */
export function withCachedHypergraph(corpus: Corpus, request: ClusterRequest): Corpus {
  let hypergraph: Hypergraph | undefined;
  return { ...corpus, hypergraph: () => (hypergraph ??= hypergraphOf(corpus, request)) };
}

export function inputOf(corpus: Corpus, request: ClusterRequest): ClusteringInput {
  const { incidence, people } = hypergraphOf(corpus, request);
  const data = { text: tfidf(corpus.counts), citations: undirected(corpus.citations), incidence };
  return { data, people, threads: corpus.groups };
}

export function usesNeighbours({ neighbours, preset, view }: ClusterRequest, { text }: Data): boolean {
  return neighbours === 'use' && !preset && view === 'documents' && text.rows >= FEWEST_FOR_NEIGHBOURS;
}

/** Not in the baselines, nor where the analyst asks for the text or the links alone. */
export function strengthensLinks(request: ClusterRequest, data: Data): boolean {
  const { method, balance } = request;
  return (
    usesNeighbours(request, data) && ['joint', 'hierarchical'].includes(method) && balance > 0 && balance < 1
  );
}

export function settingsOf(
  { method, preset, balance, seed, starts, solver, alpha, beta }: ClusterRequest,
  k: number,
): Settings {
  const paper = preset === 'paper';
  const plain = paper || method === 'nmf' || method === 'symnmf';
  return {
    k,
    seed,
    alpha,
    beta,
    paper,
    plain,
    starts: starts ?? (plain ? 1 : DEFAULT_STARTS),
    solver: solver ?? (paper ? 'pivoting' : 'hals'),
    balance: method === 'nmf' ? 0 : method === 'symnmf' ? 1 : balance,
  };
}
