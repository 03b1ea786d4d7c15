import { readFile } from 'node:fs/promises';
import { recordInHtml } from '../../export/report/page.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { RepeatRequest, RepeatResult } from '../../protocol/exporting.ts';
import { Project } from '../../store/project.ts';
import { restoreEdits } from '../../store/provenance.ts';
import { readRun } from '../../store/runs.ts';
import { cluster } from '../clustering/cluster.ts';
import { steer } from '../clustering/steer.ts';
import type { JobContext } from '../context.ts';
import { importInputs } from '../importing/import.ts';
import { applyIdentities } from '../preparation/identities.ts';
import { VERSION } from '../version.ts';
import { digestOfInput, digestOfResult, runRecord, type RunRecordFile } from './record.ts';

async function readRecord(path: string): Promise<RunRecordFile> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new SkeinError('input', `There is no file to read at ${path}.`, { cause: error });
  });
  try {
    return runRecord.parse(JSON.parse(recordInHtml(text) ?? text));
  } catch (error) {
    throw new SkeinError('input', `${path} holds no record of a run; export one with --what record.`, {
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
  const project = useProject ? context.project : new Project(undefined);
  try {
    return await project.atomically(() => replay({ ...context, project }, record, useProject), {
      keep: false,
    });
  } finally {
    if (!useProject) project.close();
  }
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
  let run = 0;
  for (const { imports, request, change, stopWords, partyMoves, inputHash } of record.steps) {
    if (!useProject) for (const importing of imports) await importInputs(context, importing);
    const removedHere = change?.action === 'remove-word' ? change.word.toLowerCase() : undefined;
    project.write(['words', 'people'], () => {
      restoreEdits(
        project,
        stopWords.filter((word) => word !== removedHere),
        partyMoves,
      );
      applyIdentities(project);
    });
    ({ run } = await (change ? steer(context, { run, change }) : cluster(context, request)));
    if (readRun(project, run).run.inputHash !== inputHash)
      differences.add('The prepared corpus is not the recorded one.');
  }
  for (const { path, sha256 } of record.inputs) {
    if (digestOfInput(project, path) !== sha256) differences.add(`${path} has changed.`);
  }
  return { same: digestOfResult(project, run) === record.resultHash, differences: [...differences] };
}
