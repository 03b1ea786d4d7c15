import { blendOutputs, sharesOf } from '../../analysis/prediction/blend.ts';
import { type Choice, Comparison, titleOf } from '../../analysis/prediction/comparison.ts';
import { evaluate } from '../../analysis/prediction/evaluation.ts';
import { outputCount, type Targets } from '../../analysis/prediction/examples.ts';
import { splitByTime } from '../../analysis/prediction/forecast/cutoffs.ts';
import type { Predictor } from '../../analysis/prediction/predictor.ts';
import { softmax } from '../../analysis/prediction/loss.ts';
import { withHeadStarts } from '../../analysis/prediction/rare-classes.ts';
import { scoresOf } from '../../analysis/prediction/scores.ts';
import { validationSplit } from '../../analysis/prediction/splits.ts';
import { errorSizes } from '../../analysis/prediction/node-predictions.ts';
import { type DenseMatrix, rowArgmax } from '../../numeric/dense.ts';
import { createRandom } from '../../numeric/random.ts';
import type { Jobs } from '../../protocol/jobs.ts';
import type { CandidateView, Confusion, ModelRecord } from '../../protocol/prediction.ts';
import { loadModel, saveModel } from '../../store/prediction/models.ts';
import type { Job } from '../context.ts';
import { trainTags } from '../review/train-tags.ts';
import { VERSION } from '../version.ts';
import { validateForecasts } from './forecast-validation.ts';
import { loadTestProblems, loadModelInput } from './model-input.ts';
import { backendOf, openBackends, predictAll } from './predict.ts';
import type { ModelParts } from './saved.ts';
import { chooseTarget } from './targets.ts';

export const train: Job<Jobs, 'train'> = async (context, request) => {
  if ((request.tag ?? request.query) !== undefined) return trainTags(context, request);
  const started = performance.now();
  const { project, task } = context;
  using devices = await openBackends(context, request.backend);
  const runtime = { devices, task };
  await task.step({ stage: 'Reading the project' });
  const { problem, subjects, reader, classes } = loadModelInput(project, request);

  const { targets, groups, windows } = problem;
  const random = createRandom(request.seed);
  const split =
    windows && targets.kind === 'numbers'
      ? splitByTime(targets, windows, random)
      : validationSplit(targets, groups, random);
  const comparison = new Comparison(problem, split, request, runtime);
  const choice = await comparison.choose(request.model);
  const known = comparison.validationTargets;
  const outputs = withHeadStarts(
    blendOutputs(
      choice.fits.map(({ validationOutputs }) => validationOutputs),
      choice.weights,
    ),
    choice.decision?.headStarts,
  );
  const errors = known.kind === 'numbers' ? errorSizes(outputs, known) : undefined;
  const forecasts = validateForecasts({ problem, subjects }, split, outputs);
  const trained = { predictor: await finish(choice, known), reader, errors, ranges: forecasts?.ranges };
  const { reasons, ...predictions } = await predictAll(trained, subjects, classes, runtime);

  const candidates = candidatesOf(choice, known).map((candidate, at) => ({
    ...candidate,
    ...forecasts?.score(choice.fits[at].validationOutputs),
  }));
  const record: ModelRecord = {
    description: describe(candidates),
    target: chooseTarget(project, request),
    request,
    classes,
    candidates,
    scores: scoresOf(outputs, known),
    curve: choice.fits.flatMap(({ curve }) => curve),
    training: split.training.length,
    validation: split.validation.length,
    tolerance: errors?.tolerance,
    ...forecasts?.record,
    ...backendOf(devices),
    version: VERSION,
    inputHash: subjects.hash,
    seconds: (performance.now() - started) / 1000,
  };
  const validated = split.validation.map((node) => subjects.documents[node]);
  const confusion = errors ? null : confusionOf(classes, outputs, known, validated);
  const parts = { trained, confusion, reasons } satisfies Partial<ModelParts>;
  return loadModel(project, saveModel(project, { ...predictions, record, parts }));
};

export const evaluatePrediction: Job<Jobs, 'evaluatePrediction'> = async (context, request) => {
  const { project, task } = context;
  using devices = await openBackends(context, request.backend);
  await task.step({ stage: 'Reading the project' });
  const rows = await evaluate(loadTestProblems(project, request), request, { devices, task });
  return {
    target: chooseTarget(project, request),
    splits: request.splits,
    backend: backendOf(devices).backend,
    rows,
  };
};

function confusionOf(classes: string[], logits: DenseMatrix, known: Targets, ids: Int32Array): Confusion {
  const documents = classes.map(() => classes.map((): number[] => []));
  rowArgmax(softmax(logits)).forEach((predicted, row) =>
    documents[known.values[row]][predicted].push(ids[row]),
  );
  return { classes, documents };
}

async function finish({ fits, weights, decision }: Choice, targets: Targets): Promise<Predictor> {
  const members: Predictor['members'] = [];
  for (const [index, fit] of fits.entries()) {
    const weight = weights[index];
    if (weight > 0) members.push({ model: await fit.finish(), weight });
    else if (fit.model.network) members.push({ model: fit.model, weight });
  }
  return { outputs: outputCount(targets), members, decision };
}

function candidatesOf({ fits, weights }: Choice, known: Targets): CandidateView[] {
  const shares = sharesOf(weights);
  return fits.map(({ name, validationOutputs, seconds }, index) => ({
    name,
    title: titleOf(name, known),
    ...scoresOf(validationOutputs, known),
    share: shares[index],
    seconds,
  }));
}

function describe(candidates: CandidateView[]): string {
  const used = candidates.filter(({ share }) => share > 0).sort((left, right) => right.share - left.share);
  if (used.length === 1) return used[0].title;
  const parts = used.map(({ title, share }) => `${title} (${Math.round(100 * share)}%)`);
  return `Blend of ${new Intl.ListFormat('en-GB').format(parts)}`;
}
