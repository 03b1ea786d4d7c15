import { CANDIDATES } from '../../analysis/prediction/comparison.ts';
import type { TestProblem } from '../../analysis/prediction/evaluation.ts';
import { type LinkGraph, type Nodes, outputCount, type Problem } from '../../analysis/prediction/examples.ts';
import {
  seriesWindows,
  trainingCuts,
  typicalChange,
  windowGroups,
} from '../../analysis/prediction/series.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_HIDDEN_VALUES, MAX_PREDICTED_VALUES } from '../../protocol/limits.ts';
import type { LearningSettings, LinkDirection } from '../../protocol/prediction.ts';
import { countMembers } from '../../store/analyses/analyses.ts';
import type { Project } from '../../store/project.ts';
import { countSeries, readSeries } from '../../store/prediction/targets.ts';
import { loadCorpus } from '../preparation/load.ts';
import { type Horizon, loadHorizon } from './forecasts.ts';
import { checkEnough, chooseTarget, columnTargets, labelTargets, type Units, unitsFor } from './targets.ts';
import { learnLexicon, type Lexicon, linkGraph, textNodes } from './text-nodes.ts';

/** How a model reads a project. */
export type Reader = { lexicon: Lexicon; units?: Units } | { typicalChange: number; units?: Units };

/** The documents that a model predicts. */
export interface PredictedDocuments {
  documents: Int32Array;
  hash: string;
  nodes: Nodes;
  /** How a node's output becomes a number in the data's own units. */
  units?: { offsets: Float64Array; scales: Float64Array };
  /** Where the nodes are series. */
  horizon?: Horizon;
}

/** All that training needs. `problem` and `subjects` have the same nodes, except that series are learnt from their past. */
export interface ModelInput {
  problem: Problem;
  subjects: PredictedDocuments;
  reader: Reader;
  classes: string[];
}

interface SeriesSet extends Pick<PredictedDocuments, 'documents' | 'hash'> {
  series: Float64Array[];
  graph: LinkGraph;
}

/** With fewer, no example shows a change before the value that it is to predict. */
const FEWEST_STEPS = 3;

export function loadModelInput(project: Project, settings: LearningSettings): ModelInput {
  if (chooseTarget(project, settings) === 'next-value') return forecastModelInput(project, settings);
  const seriesSet =
    countSeries(project) === countMembers(project, project.analysis) && countSeries(project) > 0
      ? loadSeries(project, settings.links)
      : undefined;
  const corpus = loadCorpus(project);
  const { documents, hash, groups } = corpus;
  const known =
    settings.column === undefined
      ? { ...labelTargets(project, documents), units: undefined }
      : { ...columnTargets(project, documents, settings.column), classes: [] };
  const { targets, classes, units } = known;
  checkSize(documents.length, outputCount(targets), settings);

  const hasText = corpus.counts.offsets[documents.length] >= documents.length;
  const reader: Reader =
    seriesSet && !hasText
      ? { typicalChange: typicalChange(seriesSet.series), units }
      : { lexicon: learnLexicon(corpus), units };
  const subjects =
    'lexicon' in reader
      ? {
          documents,
          hash,
          nodes: textNodes(project, corpus, reader.lexicon, settings.links),
          units: units && unitsFor(documents.length, units),
        }
      : loadPredictedDocuments(project, reader, settings.links);
  return {
    problem: { nodes: subjects.nodes, targets, groups, isForecast: false },
    subjects,
    reader,
    classes,
  };
}

/** The project as it is now, read as a model reads it. */
export function loadPredictedDocuments(
  project: Project,
  reader: Reader,
  direction: LinkDirection,
): PredictedDocuments {
  const unitsOf = ({ length }: Int32Array): PredictedDocuments['units'] =>
    reader.units && unitsFor(length, reader.units);
  if ('lexicon' in reader) {
    const corpus = loadCorpus(project);
    const { documents, hash } = corpus;
    return {
      documents,
      hash,
      nodes: textNodes(project, corpus, reader.lexicon, direction),
      units: unitsOf(documents),
    };
  }
  const { documents, hash, series, graph } = loadSeries(project, direction);
  const { nodes, targets, windows } = seriesWindows(series, graph, [0], reader.typicalChange);
  const units = unitsOf(documents);
  if (units) return { documents, hash, nodes, units };
  return { documents, hash, nodes, units: targets, horizon: loadHorizon(project, documents, windows) };
}

function forecastModelInput(project: Project, settings: LearningSettings): ModelInput {
  const { series, graph } = loadSeries(project, settings.links);
  checkSize(series.length, 1, settings);
  if (series.every(({ length }) => length < FEWEST_STEPS))
    throw new SkeinError(
      'input',
      `There are too few steps in the series to train on: some need at least ${FEWEST_STEPS}.`,
    );
  const reader = { typicalChange: typicalChange(series) };
  const cuts = trainingCuts(series);
  const groups = windowGroups(series.length, cuts.length, 'cut');
  const problem = { ...seriesWindows(series, graph, cuts, reader.typicalChange), groups, isForecast: true };
  checkEnough(problem.targets, 'steps in the series');
  return { problem, subjects: loadPredictedDocuments(project, reader, settings.links), reader, classes: [] };
}

/** For the paper's protocol. Series are split by node, once for each cut-off, and tested on their last value. */
export function loadTestProblems(
  project: Project,
  settings: LearningSettings & { cutoffs: number[] },
): TestProblem[] {
  if (chooseTarget(project, settings) !== 'next-value') {
    const { problem } = loadModelInput(project, settings);
    return [{ ...problem, scored: problem.groups.length }];
  }
  const { series: whole, graph } = loadSeries(project, settings.links);
  return settings.cutoffs.map((cutoff) => {
    const series = whole.map((values) => values.subarray(0, Math.max(0, values.length - cutoff)));
    const cuts = trainingCuts(series);
    const windows = seriesWindows(series, graph, cuts, typicalChange(series));
    checkEnough(windows.targets, 'steps in the series');
    return {
      ...windows,
      groups: windowGroups(series.length, cuts.length, 'series'),
      isForecast: true,
      scored: series.length,
    };
  });
}

function loadSeries(project: Project, direction: LinkDirection): SeriesSet {
  const stored = readSeries(project);
  if (stored.size === 0)
    throw new SkeinError('input', 'The project has no series: import some first.', {
      settings: [{ name: 'series' }],
    });
  const corpus = loadCorpus(project, { documents: [...stored.keys()] });
  const { documents, hash } = corpus;
  return {
    documents,
    hash,
    series: Array.from(documents).flatMap((id) => stored.get(id) ?? []),
    graph: linkGraph(corpus, direction),
  };
}

export function checkSize(
  documents: number,
  outputs: number,
  { hidden = CANDIDATES.text.hidden, layers }: LearningSettings,
): void {
  const count = documents.toLocaleString('en-US');
  if (documents * outputs > MAX_PREDICTED_VALUES) {
    const most = Math.floor(MAX_PREDICTED_VALUES / documents);
    throw new SkeinError(
      'limit',
      `${count} documents and ${outputs} labels are too large for memory: use at most ${most} labels.`,
    );
  }
  if (documents * hidden * (layers + 1) > MAX_HIDDEN_VALUES) {
    const most = Math.floor(MAX_HIDDEN_VALUES / documents / (layers + 1));
    throw new SkeinError(
      'limit',
      `${count} documents are too large for memory at this hidden size: choose ${most} or less.`,
      { settings: [{ name: 'hidden', value: String(most) }] },
    );
  }
}
