import { readFile } from 'node:fs/promises';
import { recordInHtml } from '../../export/report/page.ts';
import { difference } from '../../numeric/sorted-sets.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Run } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { RepeatRequest, RepeatResult } from '../../protocol/exporting.ts';
import { readAnalyses } from '../../store/analyses/analyses.ts';
import { allDocuments } from '../../store/documents/by-document.ts';
import { documentWithKey } from '../../store/documents/documents.ts';
import { keepCorpusOfRuns, restoreCorpusOf } from '../../store/preparation/earlier-corpora.ts';
import { Project } from '../../store/project.ts';
import { restoreEdits } from '../../store/exporting/provenance.ts';
import { listRuns } from '../../store/clusters/runs.ts';
import { formatCount } from '../../wording/format.ts';
import { clusterCorpus } from '../clusters/cluster.ts';
import { steerOnCorpus } from '../clusters/steer.ts';
import type { JobContext } from '../context.ts';
import { importInputs } from '../importing/import.ts';
import { applyIdentities } from '../preparation/identities.ts';
import { loadCorpus } from '../preparation/load.ts';
import { replayRules } from '../set-aside/record.ts';
import { VERSION } from '../version.ts';
import { digestOfInput, digestOfResult, runRecord, type RunRecordFile } from './record.ts';
import { restorePlacedRows } from '../placing/steering.ts';

const OTHER_CORPUS = 'The prepared corpus is not the recorded one.';

async function readRecord(path: string): Promise<RunRecordFile> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new SkeinError('input', `There is no file to read at ${path}.`, { cause: error });
  });
  try {
    return runRecord.parse(JSON.parse(recordInHtml(text) ?? text));
  } catch (error) {
    throw new SkeinError('input', `${path} holds no record of a run; export the run’s record.`, {
      settings: [{ name: 'what', value: 'record' }],
      cause: error,
    });
  }
}

/** Makes a recorded run again and compares. It leaves the project as it was. */
export async function repeatRun(
  context: JobContext,
  { record: path, useProject }: RepeatRequest,
): Promise<RepeatResult> {
  const record = await readRecord(path);
  if (record.outsideFactors)
    throw new SkeinError('input', 'This run’s factors came from another solver, so Skein cannot repeat it.');
  if (record.needsProject && !useProject)
    throw new SkeinError(
      'input',
      'Drafts were added, documents removed or sources changed in this run’s project, so its input files cannot repeat it; name its project.',
      { settings: [{ name: 'project' }] },
    );
  const project = useProject ? context.project.within(WHOLE_PROJECT) : new Project(undefined);
  try {
    return await project.atomically(() => replay({ ...context, project }, record, useProject), {
      keep: false,
    });
  } finally {
    if (!useProject) project.close();
  }
}

/** The project's own run for a step. Its number alone could be that of another project's run. */
function originalOf({ run, inputHash }: RunRecordFile['steps'][number], runs: Run[]): Run | undefined {
  const alike = runs.filter((other) => other.inputHash === inputHash);
  return alike.find(({ id }) => id === run) ?? alike.at(-1);
}

async function replay(
  context: JobContext,
  record: RunRecordFile,
  useProject: boolean,
): Promise<RepeatResult> {
  const { project } = context;
  const differences = new Set<string>();
  if (record.skein !== VERSION)
    differences.add(`The run was made by Skein ${record.skein}, and this is ${VERSION}.`);
  const originals = readAnalyses(project).flatMap(({ id }) => listRuns(project.within(id)));
  const held = useProject ? allDocuments(project) : undefined;
  // A later step may need the present corpus back.
  keepCorpusOfRuns(project);
  let run = 0;
  for (const step of record.steps) {
    const { imports, request, change, stopWords, partyMoves, inputHash } = step;
    if (!useProject) for (const importing of imports) await importInputs(context, importing);
    const original = originalOf(step, originals);
    const affiliations = original && restoreCorpusOf(project, original.id);
    const removedHere = change?.action === 'remove-word' ? change.word.toLowerCase() : undefined;
    project.write(['words', 'people'], () => {
      restoreEdits(
        project,
        stopWords.filter((word) => word !== removedHere),
        partyMoves,
      );
      applyIdentities(project);
    });
    for (const changedRule of replayRules(project, step.setAside)) differences.add(changedRule);
    const members = step.members?.flatMap((key) => documentWithKey(project, key) ?? []);
    const corpus = loadCorpus(project, { members, affiliations });
    if (corpus.hash !== inputHash) {
      if (original)
        throw new SkeinError(
          'input',
          `The project no longer holds the corpus as run ${original.id} read it${record.needsProject ? ', so the run cannot be repeated' : '; repeat the run from its input files, without naming the project'}.`,
        );
      differences.add(OTHER_CORPUS);
    }
    const lost = held ? difference(corpus.documents, held).length : 0;
    if (lost > 0) differences.add(`The project has since lost ${formatCount(lost, 'document')} of the run.`);
    if (change) restorePlacedRows(project, run, corpus.documents, step.placed ?? []);
    ({ run } = await (change
      ? steerOnCorpus(context, corpus, { run, change })
      : clusterCorpus(context, corpus, request)));
  }
  for (const { path, sha256 } of useProject ? [] : record.inputs) {
    if (digestOfInput(project, path) !== sha256) differences.add(`${path} has changed.`);
  }
  if (!useProject && differences.size === 1 && differences.has(OTHER_CORPUS))
    differences.add(
      'The inputs have not changed, but one may have grown between two imports. Repeat the run with its project.',
    );
  return { same: digestOfResult(project, run) === record.resultHash, differences: [...differences] };
}
