import type { Methods, ReportRun } from '../../export/report/report.ts';
import { clusterRequest, type Run, type SteerRequest } from '../../protocol/clusters.ts';
import type { ReportRequest } from '../../protocol/exporting.ts';
import { formatCount } from '../../wording/format.ts';
import { describeSample } from '../../wording/sample.ts';
import { summariseLedger } from '../../store/importing/ledger.ts';
import { countCleaning, listEdits } from '../../store/exporting/provenance.ts';
import { countRemoved } from '../../store/importing/removal.ts';
import { digestOfInput, lineageOf, recordOf } from './record.ts';
import type { Exporting } from './scope.ts';
import { CHOICE_NAMES } from '../../protocol/cluster-choices.ts';
import { describeParameters } from '../../protocol/parameters.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { formatTimestamp } from '../../wording/time-zone.ts';

/** What is said of a step whose own description cannot go out. */
const STEERING: Record<SteerRequest['change']['action'], string> = {
  split: 'Split of a cluster',
  merge: 'Merge of clusters',
  seed: 'New cluster from chosen words or documents',
  'remove-word': 'Without a word',
  refine: 'Run again from the last result',
};
/** Likewise of an edit, by the table that it changed. */
const EDITS: Partial<Record<string, string>> = {
  labels: 'Change labels',
  tags: 'Change tags',
  tag_keys: 'Change the key of a tag',
  notes: 'Change a note on a document',
  cluster_annotations: 'Change the name or note of a cluster or topic',
  unplaced_annotations: 'Change the name or note of a cluster or topic',
  rules_in_force: 'Set documents aside, or restore them',
  findings: 'Change a finding',
  time_zone: 'Change the time zone',
  stop_words: 'Remove or restore a word',
  party_moves: 'Merge or split people',
  owner_parents: 'Group applicants under a parent, or take them out',
  person_names: 'Rename a person',
  sample: 'Draw a validation sample',
  analyses: 'Change an analysis',
  current_runs: 'Show another run',
};

const LABELS = new Map(describeParameters(clusterRequest).map(({ name, label }) => [name, label]));

/** In the words of the window's dialog. */
function listSettings(settings: object): string {
  return Object.entries(settings)
    .map(
      ([name, value]) =>
        `${LABELS.get(name) ?? name}: ${typeof value === 'number' && !Number.isInteger(value) ? value.toPrecision(4) : (CHOICE_NAMES[String(value)] ?? String(value))}`,
    )
    .join('; ');
}

function describeRun({ project, gate }: Exporting, run: Run): ReportRun {
  const { id, at, description, steering, stopWords } = run;
  return {
    id,
    day: gate.own(formatTimestamp(at, readTimeZone(project)).slice(0, 10)),
    description: steering
      ? (gate.verbatim(description) ?? gate.own(STEERING[steering.change.action]))
      : gate.own(description),
    outsideFactors: run.outsideFactors ?? false,
    request: gate.own(listSettings(run.request)),
    sample: gate.own(describeSample(run.sample)),
    details: gate.own(listSettings(run.details)),
    stopWords:
      stopWords.length === 0
        ? gate.own('none')
        : (gate.verbatim(stopWords.join(', ')) ??
          gate.own(`${formatCount(stopWords.length, 'word')}, not listed`)),
    software: gate.own(`Skein ${run.version}, ${run.backend}`),
    inputHash: gate.own(run.inputHash),
  };
}

export function describeMethods(exporting: Exporting, { omitText, pseudonyms }: ReportRequest): Methods {
  const { project, filter, gate } = exporting;
  return {
    inputs: summariseLedger(project).inputs.map((tally, at) => ({
      ...tally,
      input: gate.verbatim(tally.input) ?? gate.own(`Input ${at + 1}`),
      formats: tally.formats.map((format) => gate.own(format)),
      digest: gate.own(digestOfInput(project, tally.input)),
    })),
    runs: lineageOf(project, filter.run).map((run) => describeRun(exporting, run)),
    cleaning: countCleaning(project).map(({ value, count }) => ({ value: gate.own(value), count })),
    edits: listEdits(project).map(({ at, description, changed }) => ({
      at: gate.own(formatTimestamp(at, readTimeZone(project))),
      description: gate.verbatim(description) ?? gate.own(EDITS[changed ?? ''] ?? 'Another edit'),
    })),
    removed: countRemoved(project),
    omitText,
    pseudonyms,
    record: gate.verbatim(JSON.stringify(recordOf(project, filter.run))),
  };
}
