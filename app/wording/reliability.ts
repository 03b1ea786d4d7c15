import type { ConfidenceBand, EvaluationRow } from '../protocol/prediction.ts';
import { formatCount, formatPercent } from './format.ts';

/** Whether a model's confidence means what it says, for the window and the command line. */
export interface ReliabilityText {
  summary: string;
  heading: string[];
  lines: string[][];
}

/** With fewer predictions, a band's share of right ones is mostly chance. */
const FEWEST_TO_QUOTE = 30;
const QUOTED_CONFIDENCE = 0.8;
/** A mean gap of more than this, beyond what chance explains, is worth a warning. */
const TOLERATED_GAP = 0.03;

/** Of the default model, or else of the last in the table of models, over all training shares. None for numbers. */
export function describeReliability(rows: EvaluationRow[]): ReliabilityText | undefined {
  const models = rows.filter(({ study }) => study === 'models');
  const title = (models.find((row) => row.title === 'Default') ?? models.at(-1))?.title;
  const bands = pool(models.flatMap((row) => (row.title === title && row.reliability) || []));
  if (!title || bands.length === 0) return undefined;
  const model = title === 'Default' ? 'the default model' : title;
  return {
    summary: [quote(bands, model), verdict(bands)].join(' '),
    heading: ['Confidence', 'Predictions', 'Said on average', 'Were right'],
    lines: bands.map(({ from, to, count, expected, right }) => [
      `${Math.round(100 * from)}–${formatPercent(to)}`,
      formatCount(count),
      formatPercent(expected / count),
      formatPercent(right / count),
    ]),
  };
}

function pool(bands: ConfidenceBand[]): ConfidenceBand[] {
  return [...Map.groupBy(bands, ({ from }) => from).values()]
    .map((same) => same.reduce(join))
    .filter(({ count }) => count > 0);
}

function join(left: ConfidenceBand, right: ConfidenceBand): ConfidenceBand {
  return {
    from: left.from,
    to: right.to,
    count: left.count + right.count,
    expected: left.expected + right.expected,
    right: left.right + right.right,
  };
}

function quote(bands: ConfidenceBand[], model: string): string {
  const band = bands.find(({ from, to }) => from < QUOTED_CONFIDENCE && QUOTED_CONFIDENCE < to);
  const { count, expected, right } = band && band.count >= FEWEST_TO_QUOTE ? band : bands.reduce(join);
  return `Of ${formatCount(count, 'test prediction')} to which ${model} gave about ${formatPercent(expected / count)}, ${formatPercent(right / count)} were right.`;
}

function verdict(bands: ConfidenceBand[]): string {
  const all = bands.reduce(join);
  if (all.count < FEWEST_TO_QUOTE) return 'That is too few to judge its confidence by.';
  const beyondChance = bands.map(({ count, expected, right }) => {
    const deviation = Math.sqrt(expected * Math.max(0, 1 - expected / count));
    return Math.max(0, Math.abs(expected - right) - deviation);
  });
  if (beyondChance.reduce((sum, gap) => sum + gap) <= TOLERATED_GAP * all.count)
    return 'Its confidence means about what it says.';
  return all.expected > all.right
    ? 'On the whole it is too sure of itself: go by the last column.'
    : 'On the whole it is right more often than it says: go by the last column.';
}
