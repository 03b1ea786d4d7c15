import { type Judgements, ReviewRanker } from '../../analysis/review/ranker.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Jobs } from '../../protocol/jobs.ts';
import type { ModelRecord, TrainRequest } from '../../protocol/prediction.ts';
import { RANKER_TITLES, type TagTraining } from '../../protocol/tag-queue.ts';
import { deleteResults } from '../../store/importing/source-removal.ts';
import {
  listOutdatedQueueModels,
  loadModel,
  type Prediction,
  saveModel,
} from '../../store/prediction/models.ts';
import type { Project } from '../../store/project.ts';
import type { Job } from '../context.ts';
import { backendOf, openBackends } from '../prediction/predict.ts';
import type { ModelParts, TagRanking } from '../prediction/saved.ts';
import { learnLexicon, textNodes } from '../prediction/text-nodes.ts';
import { loadCorpus } from '../preparation/load.ts';
import { spellTags } from '../tags/tags.ts';
import { VERSION } from '../version.ts';
import { examplesOf, judgementsOf, type TagExamples } from './examples.ts';
import { type RankerInput, rankerInput } from './ranker-input.ts';
import { type NetworkSetting, tryNetwork } from './tag-network.ts';
import { isEnoughForNetwork } from './tag-queue.ts';

function checkRequest(request: TrainRequest): void {
  if (!request.tag?.length)
    throw new SkeinError('usage', 'A search to start from needs a tag to learn.', {
      settings: [{ name: 'tag' }],
    });
  for (const name of ['target', 'column', 'model'] as const)
    if (request[name] !== undefined)
      throw new SkeinError('usage', `A tag is learnt with no ${name} named: Skein chooses on validation.`, {
        settings: [{ name }],
      });
}

function readTag(
  project: Project,
  input: RankerInput,
  tag: string,
  query: string | undefined,
): { tag: string; examples: TagExamples; judgements: Judgements } {
  const examples = examplesOf(project, input, tag);
  const judgements = judgementsOf(project, input, examples, query);
  if (judgements) return { tag, examples, judgements };
  const remedy =
    query === undefined ? 'tag one, or give a search to start from' : 'the search finds nothing either';
  throw new SkeinError('input', `No document here has the tag “${tag}”: ${remedy}.`, {
    settings: [{ name: 'query' }],
  });
}

/** The log-odds of 0.95. */
const SURE = 3;

/**
 * A queue's decisions are far richer in yeses than the corpus, so the ranker's own odds are much too high. Here the
 * best undecided document gets 0.95 and the median one 0.05. A decision takes the place of the model's guess.
 */
function toUnitScores(ranking: Float32Array, { yes, no }: TagExamples): Float32Array {
  const decided = new Set([...yes, ...no]);
  const rest = ranking.filter((_, row) => !decided.has(row)).sort();
  const [low, high] = [rest[rest.length >> 1], rest[rest.length - 1]];
  const reach = high > low ? (high - low) / 2 : 1;
  const scores = ranking.map((value) => 1 / (1 + Math.exp((-SURE * (value - low - reach)) / reach)));
  for (const row of yes) scores[row] = 1;
  for (const row of no) scores[row] = 0;
  return scores;
}

/** The network's order, with the values of the linear scores. */
function onScaleOf(linear: Float32Array, network: Float32Array): Float32Array {
  const values = linear.toSorted();
  const scaled = new Float32Array(network.length);
  Int32Array.from(network.keys())
    .sort((left, right) => network[left] - network[right])
    .forEach((row, place) => (scaled[row] = values[place]));
  return scaled;
}

function predictionAt(rankings: TagRanking[], row: number): Prediction {
  const { tag, scores } = rankings.reduce((best, other) =>
    other.scores[row] > best.scores[row] ? other : best,
  );
  if (scores[row] >= 0.5) return { predicted: tag, confidence: scores[row] };
  return {
    predicted: rankings.length === 1 ? `Not ${tag}` : 'None of the tags',
    confidence: 1 - scores[row],
  };
}

export const trainTags: Job<Jobs, 'train'> = async (context, request) => {
  const started = performance.now();
  const { project, task } = context;
  checkRequest(request);
  using devices = await openBackends(context, request.backend);
  await task.step({ stage: 'Reading the project' });
  const input = rankerInput(project);
  const wanted = spellTags(project, request.tag ?? []).map((tag) =>
    readTag(project, input, tag, request.query),
  );
  const ranker = new ReviewRanker(input.features, request.seed);
  let setting: NetworkSetting | undefined;
  const readSetting = (): NetworkSetting => {
    const corpus = loadCorpus(project, { documents: input.documents });
    const nodes = textNodes(project, corpus, learnLexicon(corpus), request.links);
    return { nodes, groups: corpus.groups, request, runtime: { devices, task } };
  };

  const trainings: TagTraining[] = [];
  const rankings: TagRanking[] = [];
  for (const { tag, examples, judgements } of wanted) {
    await task.step({ stage: 'Ranking' });
    const linear = ranker.score(judgements);
    const tried = isEnoughForNetwork(examples)
      ? await tryNetwork(ranker, examples, (setting ??= readSetting()))
      : undefined;
    const network = tried?.scores && onScaleOf(linear, tried.scores);
    rankings.push({
      tag,
      scores: toUnitScores(network ?? linear, examples),
      lead: network?.map((score, row) => score - linear[row]),
    });
    trainings.push({
      ...{ tag, yes: examples.yes.length, no: examples.no.length, passedOver: examples.passedOver.length },
      orderedBy: network ? 'linked-rnn' : 'linear',
      heldOut: tried?.heldOut ?? null,
    });
  }

  const record: ModelRecord = {
    description: [...new Set(trainings.map(({ orderedBy }) => RANKER_TITLES[orderedBy]))].join('; '),
    target: 'tag',
    request,
    tags: trainings,
    classes: [
      ...new Set([
        ...rankings.map(({ tag }) => tag),
        ...Array.from(input.documents, (_, row) => String(predictionAt(rankings, row).predicted)),
      ]),
    ],
    ...{ candidates: [], scores: {}, curve: [], validation: 0 },
    training: Math.max(...trainings.map(({ yes, no, passedOver }) => yes + no + passedOver)),
    ...backendOf(devices),
    version: VERSION,
    inputHash: input.hash,
    seconds: (performance.now() - started) / 1000,
  };
  const { documents } = input;
  const parts = {
    confusion: null,
    reasons: { documents },
    rankings: { documents, tags: rankings },
  } satisfies Partial<ModelParts>;
  const id = project.write([], () => {
    const saved = saveModel(project, {
      record,
      documents,
      predictionAt: (row) => predictionAt(rankings, row),
      parts,
    });
    const outdated = listOutdatedQueueModels(project);
    if (outdated.length > 0) deleteResults(project, { runs: [], models: outdated });
    return saved;
  });
  return loadModel(project, id);
};
