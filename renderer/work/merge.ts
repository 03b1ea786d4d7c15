import { runJob } from '../state/bridge.svelte.ts';
import { dialogs } from '../state/dialogs.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { shell } from '../state/shell.svelte.ts';

export async function mergeWork(inputs: string[]): Promise<void> {
  if (shell.project === null) {
    notices.fail(
      'That is a reviewer’s work, with no documents. Open the project that it belongs with, and import it there.',
    );
    return;
  }
  notices.clear();
  const merge = await attempt(runJob('importWork', { inputs }));
  if (merge) dialogs.merged = merge;
}
