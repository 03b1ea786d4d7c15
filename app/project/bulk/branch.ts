// The last cluster of a run: its topics are the kinds of bulk mail, and its matters the senders.

import type { Clustering } from '../../analysis/clustering/data.ts';
import { drive } from '../../analysis/steps.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { findTopics, tieThreads, type TopicLabels } from '../../analysis/topics/find.ts';
import { topicOf } from '../../analysis/topics/follow.ts';
import { countLabels } from '../../analysis/topics/labels.ts';
import { SMALLEST_NODE } from '../../analysis/topics/tree.ts';
import { rowOf, zeros } from '../../numeric/dense.ts';
import { columnSums, type SparseMatrix } from '../../numeric/sparse.ts';
import { BULK_KINDS, BULK_REASONS, type BulkKind } from '../../protocol/bulk.ts';
import type { ClusterRequest } from '../../protocol/clusters.ts';
import { readSenders } from '../../store/bulk/bulk.ts';
import { BULK_MAIL } from '../../wording/own-names.ts';
import type { Outcome } from '../clusters/commit.ts';
import { inputOf } from '../clusters/input.ts';
import type { JobContext } from '../context.ts';
import { narrowCorpus } from '../preparation/narrow.ts';
import type { Separation } from './separate.ts';

interface BulkMessage {
  row: number;
  kind: BulkKind;
  /** Empty where the sender has too few messages of this kind for a node. */
  sender: string;
}

/** The fewest messages that earn a sender a node. */
const SENDER_NODE = 10;
const KINDS = Object.keys(BULK_KINDS);

/** Widens the outcome for the personal mail to the whole corpus. */
export async function addBulkBranch(
  context: JobContext,
  separation: Separation | undefined,
  outcome: Outcome,
  request: ClusterRequest,
): Promise<Outcome> {
  if (!separation || separation.bulkRows.length === 0) return outcome;
  const { whole, reasons } = separation;
  const text = tfidf(whole.counts);
  const messages = describeMessages(context, separation);
  const subjects = await findSubjects(context, separation, messages, request);
  return {
    ...outcome,
    corpus: whole,
    text,
    clustering: addCluster(outcome.clustering, separation, text),
    topics: addLabels(outcome.topics, separation, messages, subjects),
    givenName: nameGiver(messages),
    bulk: reasons,
  };
}

function describeMessages({ project }: JobContext, { whole, bulkRows, reasons }: Separation): BulkMessage[] {
  const senders = readSenders(
    project,
    Array.from(bulkRows, (row) => whole.documents[row]),
  );
  const messages = Array.from(bulkRows).flatMap((row) => {
    const reason = reasons.get(whole.documents[row]);
    return reason
      ? { row, kind: BULK_REASONS[reason].kind, sender: senders.get(whole.documents[row]) ?? '' }
      : [];
  });
  for (const alike of Map.groupBy(messages, ({ kind, sender }) => `${kind} ${sender}`).values())
    if (alike.length < SENDER_NODE) for (const message of alike) message.sender = '';
  return messages;
}

/** By row, for the messages without a sender's node: spam changes its address, and keeps its subject. */
async function findSubjects(
  { task }: JobContext,
  { whole }: Separation,
  messages: BulkMessage[],
  request: ClusterRequest,
): Promise<Map<number, number>> {
  const scattered = messages.filter(({ sender }) => sender === '');
  if (scattered.length < 2 * SMALLEST_NODE) return new Map();
  const corpus = narrowCorpus(
    whole,
    Int32Array.from(scattered, ({ row }) => row),
  );
  const kinds = Int32Array.from(scattered, ({ kind }) => KINDS.indexOf(kind));
  const ties = await drive(tieThreads(inputOf(corpus, request).data, corpus.groups), task);
  const { matters } = await drive(findTopics(ties, request.seed, kinds), task);
  return new Map(scattered.map(({ row }, at) => [row, matters[at]]));
}

function addCluster(
  clustering: Clustering,
  { whole, personal, personalRows, bulkRows }: Separation,
  text: SparseMatrix,
): Clustering {
  const k = clustering.H.columns;
  const H = zeros(text.rows, k + 1);
  const assigned = new Int32Array(text.rows).fill(k);
  personalRows.forEach((row, at) => {
    rowOf(H, row).set(rowOf(clustering.H, at));
    assigned[row] = clustering.assigned[at];
  });
  for (const row of bulkRows) rowOf(H, row)[k] = 1;
  const W = zeros(text.columns, k + 1);
  const termOf = new Map(personal.terms.map((stem, term) => [stem, term]));
  topicOf(text, columnSums(text), bulkRows).forEach((weight, term) => {
    const own = termOf.get(whole.terms[term]);
    if (own !== undefined) rowOf(W, term).set(rowOf(clustering.W, own));
    rowOf(W, term)[k] = weight;
  });
  return { W, H, assigned, stability: [...clustering.stability, null], details: clustering.details };
}

function addLabels(
  personal: TopicLabels | undefined,
  { whole, personalRows }: Separation,
  messages: BulkMessage[],
  subjects: Map<number, number>,
): TopicLabels {
  const widen = (own: Int32Array | undefined, keyOf: (message: BulkMessage) => string): Int32Array => {
    const labels = new Int32Array(whole.documents.length).fill(-1);
    own?.forEach((label, at) => (labels[personalRows[at]] = label));
    const groups = Map.groupBy(messages, keyOf);
    groups.delete('');
    let label = countLabels(labels).length;
    for (const group of groups.values()) {
      for (const { row } of group) labels[row] = label;
      label++;
    }
    return labels;
  };
  return {
    topics: widen(personal?.topics, ({ kind }) => kind),
    matters: widen(personal?.matters, ({ row, kind, sender }) => {
      const subject = subjects.get(row) ?? -1;
      return sender || subject >= 0 ? `${kind} ${subject} ${sender}` : '';
    }),
  };
}

/** A node is known by its members, since a level that would repeat its parent is left out. */
function nameGiver(messages: BulkMessage[]): Outcome['givenName'] {
  const byRow = new Map(messages.map((message) => [message.row, message]));
  const byKind = Map.groupBy(messages, ({ kind }) => kind);
  return (rows, level) => {
    const first = byRow.get(rows[0]);
    if (!first) return undefined;
    if (level === 1) return BULK_MAIL;
    if (level === 2 && rows.length === byKind.get(first.kind)?.length) return BULK_KINDS[first.kind];
    return first.sender || undefined;
  };
}
