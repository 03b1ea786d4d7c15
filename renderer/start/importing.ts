import { FilePlus, FolderPlus, SlidersHorizontal } from 'lucide';
import type { ImportRequest } from '../../app/protocol/importing.ts';
import type { ImportResult } from '../../app/protocol/ledger.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { dialogs } from '../state/dialogs.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { shell } from '../state/shell.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { fileName, formatNumber, plural } from '../ui/format.ts';
import type { MenuItem } from '../ui/types.ts';

export const IMPORT_MENU: MenuItem[] = [
  { label: 'Import files…', icon: FilePlus, run: () => pickAndImport('files') },
  { label: 'Import a folder…', icon: FolderPlus, run: () => pickAndImport('folders') },
  { label: 'Import with options…', icon: SlidersHorizontal, run: () => (dialogs.import = {}) },
];

export async function openProject(path?: string): Promise<void> {
  await attempt(call('shell.openProject', { path }));
}

export async function createProject(name: string): Promise<boolean> {
  return (await attempt(call('shell.createProject', { name }))) === true;
}

export async function pick(what: 'files' | 'folders'): Promise<string[]> {
  return (await attempt(call('shell.pick', { what }))) ?? [];
}

export async function pickAndImport(what: 'files' | 'folders'): Promise<void> {
  await takeIn(await pick(what));
}

/** Opens a project, or imports anything else. It asks only where a table cannot be read unaided. */
export async function takeIn(inputs: string[]): Promise<void> {
  if (inputs.length === 0) return;
  if (inputs.length === 1 && inputs[0].toLowerCase().endsWith('.skein')) return openProject(inputs[0]);
  const previews = await attempt(runJob('previewTables', { inputs }));
  if (previews === undefined) return;
  if (previews.some(({ problem }) => problem !== undefined)) dialogs.import = { inputs };
  else await runImport({ inputs });
}

export async function runImport(request: Partial<ImportRequest>): Promise<void> {
  const name = fileName(request.inputs?.at(0) ?? 'Untitled').replace(/(?<=.)\..*/s, '');
  if (shell.project === null && !(await createProject(name))) return;
  notices.clear();
  await attempt(showImport(runJob('import', request)));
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
  const { documents } = await call('project.overview', {});
  if (documents > 0 && !(await call('ledger.summary', {})).unfinished) return;
  await showImport(runJob('importSample', {}));
  if (view.screen === 'ledger') view.show('map');
}

/** The ledger fills while the import runs, and a project's first clustering follows unasked. */
async function showImport(job: Promise<ImportResult>): Promise<void> {
  view.show('ledger');
  const { found, kept } = await job;
  const { run, documents } = await call('project.overview', {});
  if (run === null && documents > 0) await runJob('cluster', {});
  else if (found > 0) notices.tell(`Added ${formatNumber(kept)} of ${plural(found, 'record')}.`);
}
