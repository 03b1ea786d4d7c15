import type { ExportFormat, ExportName, exportRequest } from '../../app/protocol/exporting.ts';
import type { z } from 'zod';
import { call, runJob } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { fileName } from '../ui/format.ts';

type Options = Omit<z.input<typeof exportRequest>, 'what' | 'out'>;

/** A double click must not ask twice. */
let isAsking = false;

/** Asks where, and exports what is on the screen now, even if a job shows another run in the meantime. */
export async function save(what: ExportName, format: ExportFormat, options: Options = {}): Promise<void> {
  if (isAsking) return;
  const filter = { run: project.run?.id, ...options.filter };
  // A project's or an analysis's name may be a person's.
  const owner = [
    project.overview?.name,
    project.analysis?.parent && project.analysis.name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim(),
  ]
    .filter(Boolean)
    .join(' ');
  const name = `${options.pseudonyms ? 'Skein' : owner} ${options.chart?.join(' ') ?? what}.${format}`;
  isAsking = true;
  const out = await attempt(call('shell.pickOutput', { name, extensions: [format] }));
  isAsking = false;
  if (!out) return;
  const saved = await attempt(runJob('export', { ...options, what, out, filter }));
  if (saved)
    notices.tell(`Saved ${fileName(out)}`, {
      label: 'Show',
      run: () => attempt(call('shell.reveal', { path: out })),
    });
}
