import { ReviewRanker } from '../../analysis/review/ranker.ts';
import {
  FEWEST_FOR_NETWORK,
  type QueueRequest,
  type TagQueue,
  type TagTraining,
} from '../../protocol/tag-queue.ts';
import { findTagModel } from '../../store/prediction/models.ts';
import type { Project } from '../../store/project.ts';
import { loadPart } from '../prediction/saved.ts';
import { cachedAnswer } from '../search/cached.ts';
import { findDocuments } from '../search/selection.ts';
import { spellTags } from '../tags/tags.ts';
import { examplesOf, judgementsOf, type TagExamples } from './examples.ts';
import { type RankerInput, rankerInput } from './ranker-input.ts';
import { withNearEmptyLast } from './near-empty.ts';

const RETRAIN = { decisions: 25, share: 0.25 };

function isEnough({ yes, no, passedOver }: Record<keyof TagExamples, number>): boolean {
  return Math.min(yes, no + passedOver) >= FEWEST_FOR_NETWORK;
}

export function isEnoughForNetwork({ yes, no, passedOver }: TagExamples): boolean {
  return isEnough({ yes: yes.length, no: no.length, passedOver: passedOver.length });
}

function isDue(examples: TagExamples, last: TagTraining | undefined): boolean {
  if (!isEnoughForNetwork(examples)) return false;
  if (!last || !isEnough(last)) return true;
  const change = Math.abs(examples.yes.length - last.yes) + Math.abs(examples.no.length - last.no);
  return change >= Math.max(RETRAIN.decisions, RETRAIN.share * (last.yes + last.no));
}

/**
 * LinkedRNN's lead over the linear ranker at the training, by row. Added to the linear scores of now, it gives
 * LinkedRNN's order as moved by the decisions since. Undefined where the documents have changed.
 */
function networkLead(
  project: Project,
  input: RankerInput,
  model: number,
  tag: string,
): Float32Array | undefined {
  const { documents, tags } = project.cached(`rankings of ${tag}`, ['models'], model, () =>
    loadPart(project, model, 'rankings'),
  );
  const isSame =
    documents.length === input.documents.length && documents.every((id, row) => id === input.documents[row]);
  return isSame ? tags.find((ranking) => ranking.tag === tag)?.lead : undefined;
}

interface Ranked {
  view: TagQueue['tags'][number];
  documents: Int32Array;
  decided: number;
}

function rankTag(project: Project, tag: string, candidates: Int32Array, query: string | undefined): Ranked {
  const input = rankerInput(project);
  const examples = examplesOf(project, input, tag);
  const judgements = judgementsOf(project, input, examples, query);
  const scores = judgements && new ReviewRanker(input.features, 0).score(judgements);
  const { model = 0, training } = findTagModel(project, tag) ?? {};
  const hasWon = training?.orderedBy === 'linked-rnn' && isEnoughForNetwork(examples);
  const lead = hasWon ? networkLead(project, input, model, tag) : undefined;
  const total = lead ? scores?.map((score, row) => score + lead[row]) : scores;

  const decided = new Set([...examples.yes, ...examples.no]);
  const rows = candidates
    .map((document) => input.rowOf.get(document) ?? -1)
    .filter((row) => row >= 0 && !decided.has(row));
  if (total) rows.sort((left, right) => total[right] - total[left] || left - right);
  const documents = rows.map((row) => input.documents[row]);
  return {
    view: {
      tag,
      orderedBy: lead ? 'linked-rnn' : total ? 'linear' : null,
      heldOut: training?.heldOut ?? null,
      isTrainingDue: isDue(examples, hasWon && !lead ? undefined : training),
    },
    // The ranker holds near-empty documents back by itself.
    documents: total ? documents : withNearEmptyLast(project, documents),
    decided: decided.size,
  };
}

/** Several tags take turns, and the first turn moves on with every decision. */
function takeTurns(rankings: Ranked[]): number[] {
  const first = Math.min(...rankings.map(({ decided }) => decided)) % rankings.length;
  const lists = [...rankings.slice(first), ...rankings.slice(0, first)].map(({ documents }) => documents);
  const merged = new Set<number>();
  for (let place = 0; lists.some(({ length }) => place < length); place++)
    for (const list of lists) if (place < list.length) merged.add(list[place]);
  return [...merged];
}

export function nextInQueue(project: Project, { tags, query, filter, limit }: QueueRequest): TagQueue {
  const candidates = cachedAnswer(project, { name: 'queue candidates', filter }, () =>
    findDocuments(project, filter, 'relevance'),
  );
  const rankings = spellTags(project, tags).map((tag) => rankTag(project, tag, candidates, query));
  const documents = takeTurns(rankings);
  return {
    documents: Int32Array.from(documents.slice(0, limit)),
    waiting: documents.length,
    tags: rankings.map(({ view }) => view),
  };
}
