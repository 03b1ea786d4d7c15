import { FilePlus, FolderPlus, SlidersHorizontal } from 'lucide';
import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
import type { ImportRequest } from '../../app/protocol/importing.ts';
import type { ImportResult } from '../../app/protocol/ledger.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { dialogs } from '../state/dialogs.svelte.ts';
import { isUnderWay } from '../state/jobs.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { perProject } from '../state/per-project.ts';
import { shell } from '../state/shell.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { fileName, formatNumber, plural } from '../ui/format.ts';
import type { MenuItem } from '../ui/types.ts';
import { mergeWork } from '../work/merge.ts';
import { describePlacement } from '../../app/wording/placing.ts';

export const IMPORT_MENU: MenuItem[] = [
  { label: 'Import files…', icon: FilePlus, run: () => pickAndImport('files') },
  { label: 'Import a folder…', icon: FolderPlus, run: () => pickAndImport('folders') },
  { label: 'Import with options…', icon: SlidersHorizontal, run: importWithOptions },
];

export const CHOICE_NAMES = {
  folder: 'The folder’s name',
  dmy: 'Day, month, year',
  mdy: 'Month, day, year',
  ymd: 'Year, month, day',
  point: 'Point (1.5)',
  comma: 'Comma (1,5)',
};

/** The last import that failed or was stopped, so that its columns and options need not be chosen again. */
const unfinished = perProject<{ request: Partial<ImportRequest> }>(() => ({ request: {} }));
/** What is dropped while a new project is being named joins that project. */
let creating: Promise<boolean> | undefined;

export function importWithOptions(): void {
  dialogs.import = unfinished().request;
}

export async function openProject(path?: string): Promise<void> {
  await attempt(call('shell.openProject', { path }));
}

export async function createProject(name: string): Promise<boolean> {
  return (await attempt(create(name))) === true;
}

async function create(name: string): Promise<boolean> {
  const created = await call('shell.createProject', { name });
  await shell.catchUp();
  return created;
}

/** Where none is open, asks for a new project's name. False if the analyst gives none. */
export async function ensureProject({ inputs }: Partial<ImportRequest>): Promise<boolean> {
  if (shell.project !== null) return true;
  const name = fileName(inputs?.at(0) ?? 'Untitled').replace(/(?<=.)\..*/s, '');
  return (creating ??= create(name).finally(() => (creating = undefined)));
}

export async function pick(what: 'files' | 'folders'): Promise<string[]> {
  return (await attempt(call('shell.pick', { what }))) ?? [];
}

export async function pickAndImport(what: 'files' | 'folders'): Promise<void> {
  await takeIn(await pick(what));
}

/** Opens a project, merges a reviewer's work, or imports anything else. It asks only where a table cannot be read unaided. */
export async function takeIn(inputs: string[]): Promise<void> {
  if (inputs.length === 0) return;
  if (inputs.length === 1 && inputs[0].toLowerCase().endsWith('.skein')) return openProject(inputs[0]);
  const isWork = await attempt(runJob('recogniseWork', { inputs }));
  if (isWork === undefined) return;
  if (isWork) return mergeWork(inputs);
  const previews = await attempt(runJob('previewTables', { inputs }));
  if (previews === undefined) return;
  // A table that was picked by itself may well be meant as rows.
  if (
    previews.some(
      ({ problem, isOneDocument, source }) =>
        problem !== undefined || (isOneDocument && inputs.includes(source)),
    )
  )
    dialogs.import = { inputs };
  else if (await attempt(ensureProject({ inputs }))) await runImport({ inputs });
}

export async function runImport(request: Partial<ImportRequest>): Promise<void> {
  notices.clear();
  const memory = unfinished();
  memory.request = request;
  const job = runJob('import', request).then((result) => {
    memory.request = {};
    return result;
  });
  await attempt(showImport(job));
  // The map is laid out while the ledger is being read. Whatever stops that is met again, and shown, on the map.
  if (view.screen === 'ledger') await layOutAhead().catch(() => undefined);
}

async function layOutAhead(): Promise<void> {
  const { run } = await call('project.overview', {});
  if (run !== null && (await call('map.state', { run })) !== 'ready') await runJob('layout', { run });
}

export async function openSample(): Promise<void> {
  await attempt(prepareSample());
}

async function prepareSample(): Promise<void> {
  await call('shell.openSample', {});
  await shell.catchUp();
  const { documents } = await call('project.overview', {});
  if (documents > 0 && !(await call('ledger.summary', {})).unfinished) return;
  await showImport(runJob('importSample', {}));
  if (view.screen === 'ledger') view.show('map');
}

/** The ledger fills while the import runs, and a project's first clustering follows unasked. */
export async function showImport(job: Promise<ImportResult>): Promise<void> {
  view.show('ledger');
  const { found, kept, failed, corrected, placement } = await job;
  const placed = placement && describePlacement(placement);
  const end = placed ? `; ${placed}.` : '.';
  if (failed > 0 && view.screen !== 'ledger')
    notices.warn(`${plural(failed, 'record')} could not be read. The ledger says why.`);
  const { run, documents } = await call('project.overview', { analysis: WHOLE_PROJECT });
  // Of several imports in a row, the last one does it.
  const followed = (await call('jobs.list', {})).some(
    (other) => isUnderWay(other) && (other.name === 'import' || other.name === 'cluster'),
  );
  if (run === null && documents > 0 && !followed) await runJob('cluster', { analysis: WHOLE_PROJECT });
  else if (corrected > 0)
    notices.tell(`Corrected ${plural(corrected, 'document')}, and added ${formatNumber(kept)}${end}`);
  else if (found > 0) notices.tell(`Added ${formatNumber(kept)} of ${plural(found, 'record')}${end}`);
}
