import type { ExportFormat, ExportName, exportRequest } from '../../app/protocol/exporting.ts';
import type { z } from 'zod';
import { call, runJob } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { fileName } from '../ui/format.ts';

type Options = Omit<z.input<typeof exportRequest>, 'what' | 'out'>;

/** Asks where, and exports from the run that is being shown. */
export async function save(what: ExportName, format: ExportFormat, options: Options = {}): Promise<void> {
  // A project's name may be its custodian's.
  const name = `${options.pseudonyms ? 'Skein' : (project.overview?.name ?? 'Skein')} ${what}.${format}`;
  const out = await attempt(call('shell.pickOutput', { name, extensions: [format] }));
  if (!out) return;
  const saved = await attempt(
    runJob('export', { ...options, what, out, filter: { run: project.run?.id, ...options.filter } }),
  );
  if (saved)
    notices.tell(`Saved ${fileName(out)}`, {
      label: 'Show',
      run: () => attempt(call('shell.reveal', { path: out })),
    });
}
