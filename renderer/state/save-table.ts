import { LIST_FORMATS } from '../../app/protocol/suggestion.ts';
import { fileName } from '../ui/format.ts';
import { call } from './bridge.svelte.ts';
import { attempt, notices } from './notices.svelte.ts';

/** Asks where, has `write` write it, and says so. */
export async function saveTable(
  title: string,
  write: (out: string) => Promise<unknown>,
  formats: readonly string[] = LIST_FORMATS,
): Promise<void> {
  const name = `${title}.${formats[0]}`;
  const out = await attempt(call('shell.pickOutput', { name, extensions: [...formats] }));
  if (!out || !(await attempt(write(out).then(() => true)))) return;
  notices.tell(`Saved ${fileName(out)}`, {
    label: 'Show',
    run: () => attempt(call('shell.reveal', { path: out })),
  });
}
