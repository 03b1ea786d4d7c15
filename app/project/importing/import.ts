import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packedBytesOf } from '../../corpus/attachments/pack.ts';
import { readInputs } from '../../corpus/read.ts';
import { fileOf } from '../../paths/rebase.ts';
import { fromFailure, type Problem, SkeinError } from '../../protocol/errors.ts';
import { type ImportRequest, importRequest } from '../../protocol/importing.ts';
import { isInside, pathsOf } from '../../requests/importing.ts';
import { describeLabelConflict } from '../../wording/importing.ts';
import type { ImportResult, Tally } from '../../protocol/ledger.ts';
import { AREAS } from '../../protocol/overview.ts';
import type { RereadRequest } from '../../protocol/sources.ts';
import type { Task } from '../../protocol/progress.ts';
import type { Entry } from '../../protocol/records.ts';
import { keepCorpusOfRuns } from '../../store/preparation/earlier-corpora.ts';
import { formatCount } from '../../wording/format.ts';
import { BulkWriting } from '../../store/importing/bulk-writing.ts';
import { eachLabelConflict, lastLabelConflict } from '../../store/importing/imported-labels.ts';
import { beginImport, finishImport, listLatestImports } from '../../store/importing/ledger.ts';
import { countAttachments } from '../../store/attachments/outcomes.ts';
import { countMarks } from '../../store/documents/marks.ts';
import { countLinks } from '../../store/documents/overview.ts';
import { hasLinksOfUnknownOrigin } from '../../store/importing/links.ts';
import { readLooseExtraction } from '../../store/importing/loose-files.ts';
import { listSourcesOf } from '../../store/importing/sources.ts';
import { IN_MEMORY } from '../../store/file.ts';
import { rewriteFile } from '../../store/rewrite-file.ts';
import { readFiles } from '../attachments/read-files.ts';
import type { JobContext } from '../context.ts';
import { prepareCorpus } from '../preparation/prepare.ts';
import { VERSION } from '../version.ts';
import { hasSettings, withAbsolutePaths, withEarlierSettings } from './mappings.ts';
import { followMoves } from './moves.ts';
import { Recorder } from './recorder.ts';
import { findTakenOut, watchStoppedImports } from './unfinished.ts';
import { requestToReread } from './sources.ts';
import { traceLinks } from './trace-links.ts';
import { drive } from '../../analysis/steps.ts';
import { placeNewDocuments } from '../placing/update.ts';

const ROW_WEIGHT = 200;
const WARNINGS_OF_A_KIND = 5;

/** Commits in batches, so that an import that is stopped keeps what it had, and carries on when run again. */
export async function importInputs(
  context: JobContext,
  given: ImportRequest,
  { replace = false } = {},
): Promise<ImportResult> {
  const { project, task } = context;
  const named = withAbsolutePaths(given);
  const paths = pathsOf(named);
  if (paths.length === 0) throw new SkeinError('usage', 'Name a file or folder to import.');
  requireTablesAmongPaths(named);

  await followMoves(project, paths, task);
  const imports = listLatestImports(project);
  const request = withEarlierSettings(named, imports, false);
  if ([request, ...imports].some(hasSettings) && hasLinksOfUnknownOrigin(project))
    await traceLinks(
      context,
      paths.flatMap((path) => listSourcesOf(project, path)),
    );
  const recorder = new Recorder(project, paths, { request, imports, replace });
  const finishStopped = watchStoppedImports(project, request);
  const takenOut = findTakenOut(project, request);
  const earlierConflicts = lastLabelConflict(project);
  const failures: Problem[] = [];
  // A label is checked against the document's own at each reading.
  const mayPassOver = !replace && imports.length > 0 && request.labelFrom !== 'folder';
  let begun = false;
  try {
    await using writing = new BulkWriting(project);
    const entries = readInputs(request, task, {
      except: takenOut,
      withOriginals: project.path !== IN_MEMORY,
      earlier: (id) => readLooseExtraction(project, id),
      stamps: {
        version: VERSION,
        isUnchanged: mayPassOver ? (path, stamp) => recorder.countIfUnchanged(path, stamp) : undefined,
      },
    });
    for await (const batch of inBatches(entries, paths, recorder.tally, writing)) {
      // Views hear that the corpus is changing, and then not after every batch.
      await writing.write(() =>
        project.write(begun ? [] : ['corpus'], () => {
          keepCorpusOfRuns(project);
          beginImport(project, request);
          recorder.record(batch);
        }),
      );
      begun = true;
      for (const entry of batch) if (entry.type === 'failed') failures.push(describeFailure(entry));
    }
  } finally {
    if (begun) project.write(['corpus'], () => undefined);
  }
  const { rereading } = recorder;
  await rereading?.compareFiles();
  const { hasDeletedBytes } = project.write(rereading?.isNeeded ? AREAS : ['corpus', 'labels', 'tags'], () =>
    recorder.finish(),
  );
  await readFiles(project, task);
  await prepareCorpus(project, task);
  // After that, since the earlier preparation has the files' words.
  if (hasDeletedBytes) await rewriteFile(project);
  // While the import is unfinished, so that the next job places what a kill left.
  const placement = await drive(placeNewDocuments(project, { corpusChanged: true }), task);
  project.write(['corpus'], () => {
    finishImport(project, request);
    finishStopped(recorder.skippedFiles);
  });

  const { tally, skippedFiles, notices } = recorder;
  const { documents = 0, runs = 0, models = 0 } = rereading?.losses ?? {};
  if (documents > 0)
    task.warn(
      `As the files now read, ${formatCount(documents, 'earlier document')} turned out to be copies or no records, and went.` +
        (runs + models > 0
          ? ` So did ${formatCount(runs, 'run')} and ${formatCount(models, 'model')} that held no other documents.`
          : ' Runs and models go on without them.'),
    );
  if (recorder.removed > 0)
    task.warn(`Left out, as removed from this project earlier: ${formatCount(recorder.removed, 'record')}.`);
  if (takenOut.length > 0)
    task.warn(`Left out, as taken out since this import was stopped: ${takenOut.join(', ')}.`);
  warnOfFirst(task, failures);
  warnOfFirst(
    task,
    notices.map(({ source, message, settings }) => ({ message: `${source}: ${message}`, settings })),
  );
  const labelConflicts = [...eachLabelConflict(project, { after: earlierConflicts })];
  if (labelConflicts.length > 0) {
    const [first] = labelConflicts;
    task.warn(
      `The ledger lists ${formatCount(labelConflicts.length, 'label conflict')}. For “${first.title || first.key}”, ${describeLabelConflict(first)}`,
    );
  }
  return {
    ...tally,
    corrected: rereading?.corrected.size ?? 0,
    placement,
    ...countLinks(project),
    marks: countMarks(project),
    attachments: countAttachments(project),
    skippedFiles,
    notices,
    labelConflicts,
  };
}

export function importSample(context: JobContext): Promise<ImportResult> {
  const sample = createRequire(import.meta.url).resolve('#assets/sample.mbox.gz');
  return importInputs(context, importRequest.parse({ inputs: [sample] }));
}

/** Takes a source as it now is, in place of what was read from it. */
export function reread(context: JobContext, request: RereadRequest): Promise<ImportResult> {
  return importInputs(context, requestToReread(context.project, request), { replace: true });
}

function requireTablesAmongPaths(request: ImportRequest): void {
  for (const { path } of request.tables ?? [])
    if (!pathsOf(request).some((root) => isInside(path, root)) || !existsSync(fileOf(path)))
      throw new SkeinError('usage', `The table ${path} is not among the files to import.`);
}

/** Yields nothing until something could be read, so that a useless import leaves the project as it was. */
async function* inBatches(
  entries: AsyncIterable<Entry>,
  paths: string[],
  tally: Tally,
  writing: BulkWriting,
): AsyncIterable<Entry[]> {
  let batch: Entry[] = [];
  let weight = 0;
  let useful = false;
  for await (const entry of entries) {
    batch.push(entry);
    weight += weigh(entry);
    useful ||= !['failed', 'skipped', 'source', 'notice'].includes(entry.type);
    if (useful && weight > writing.batchBytes) {
      yield batch;
      [batch, weight] = [[], 0];
    }
  }
  if (!useful && tally.found === 0) throw fromFailure({ code: 'input', ...explainNothing(batch, paths) });
  yield batch;
}

function weigh(entry: Entry): number {
  if (entry.type === 'links') return entry.links.length * ROW_WEIGHT;
  if (entry.type !== 'document') return ROW_WEIGHT;
  const { text, html = '', patent, parties, cites } = entry.document;
  return (
    text.length +
    html.length +
    packedBytesOf(entry.document) +
    (patent?.claims.length ?? 0) +
    (patent?.description?.length ?? 0) +
    (1 + parties.length + cites.length) * ROW_WEIGHT
  );
}

function describeFailure({ origin, reason, settings }: Extract<Entry, { type: 'failed' }>): Problem {
  return { message: `${origin.source}, ${origin.position}: ${reason}`, settings };
}

function explainNothing(entries: Entry[], paths: string[]): Problem {
  const failed = entries.find((entry) => entry.type === 'failed');
  if (failed)
    return {
      message: `Nothing could be read from ${describeFailure(failed).message}`,
      settings: failed.settings,
    };
  const skipped = entries.filter((entry) => entry.type === 'skipped');
  if (skipped.length === 1)
    return {
      message: `Nothing could be read from ${skipped[0].source}: ${skipped[0].reason}`,
      settings: skipped[0].settings,
    };
  const where = paths.length === 1 ? paths[0] : 'these paths';
  if (skipped.length === 0) return { message: `There are no files in ${where}.` };
  const exported = skipped.find(({ readIfNamed }) => readIfNamed);
  if (exported)
    return {
      message: `Nothing could be read from ${where}, which holds ${exported.source}: ${exported.reason}`,
    };
  return {
    message: `None of the ${skipped.length} files in ${where} holds mail, patents or documents.`,
  };
}

function warnOfFirst(task: Task, problems: Problem[]): void {
  for (const { message, settings } of problems.slice(0, WARNINGS_OF_A_KIND)) task.warn(message, settings);
  if (problems.length > WARNINGS_OF_A_KIND)
    task.warn(`The ledger lists ${problems.length - WARNINGS_OF_A_KIND} more.`);
}
