import type { Scores } from '../../protocol/prediction.ts';
import type { Proportion, Validation } from '../../protocol/review.ts';
import { formatCount, formatPercent } from '../../wording/format.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { table } from './elements.ts';
import type { Report } from './report.ts';

const SCORE_TITLES: Record<keyof Scores, string> = {
  microF1: 'Share right (micro-F1)',
  macroF1: 'Each label counted alike (macro-F1)',
  mse: 'Mean squared error',
};

export function predictionsSection({ predictions }: Report): Content {
  if (!predictions) return undefined;
  const { model, counts, validation } = predictions;
  if (model.candidates.length === 0)
    return markup`<p>${model.description} ranked ${formatCount(model.predictions, 'document')} for tags, from ${formatCount(model.training, 'reviewed document')}.</p>`;
  const scores = (Object.keys(SCORE_TITLES) as (keyof Scores)[]).filter(
    (score) => model.scores[score] !== undefined,
  );
  const candidates = model.candidates.map((candidate) => [
    candidate.title,
    ...scores.map((score) => candidate[score]?.toFixed(3)),
    candidate.share > 0 && formatPercent(candidate.share),
  ]);
  return markup`<p>${model.description} made ${formatCount(model.predictions, 'prediction')}. It learnt from ${formatCount(model.training + model.validation, 'known value')}.
The scores below are from before it learnt from ${formatCount(model.validation)} of them, and are on those. They also chose the model, so they lean to the hopeful side.</p>
${table(['Model', ...scores.map((score) => `#${SCORE_TITLES[score]}`), '#Part in the prediction'], candidates)}
${
  counts.length > 0 &&
  table(
    ['Predicted label', '#Documents'],
    counts.map(({ value, count }) => [value, count]),
  )
}
${validation && validation.reviewed > 0 ? validationTable(validation) : markup`<p>No random sample of the predictions has been reviewed.</p>`}`;
}

function interval({ hits, trials, low, high }: Proportion): string {
  if (trials === 0) return 'no cases';
  return `${formatPercent(hits / trials)} (${formatPercent(low)} to ${formatPercent(high)}; ${hits} of ${trials})`;
}

function validationTable({ model, size, reviewed, blind, accuracy, labels }: Validation): Markup {
  const rows = labels.map(({ label, recall, precision }) => [label, interval(recall), interval(precision)]);
  return markup`<h3>Random validation sample</h3>
<p>${reviewed} of ${size} documents, drawn at random from the unlabelled ones, were reviewed against model ${model}.
${blind ? 'The predictions were hidden meanwhile.' : 'This was not a blind review: the predictions could be seen or accepted, so the figures may flatter the model.'}
It was right on ${interval(accuracy)}. The ranges are 95% Wilson intervals.</p>
${table(['Label', '#Recall', '#Precision'], rows)}`;
}
