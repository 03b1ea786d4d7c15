import type { Original } from '../../app/protocol/attachment-views.ts';
import { call } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { fileName } from '../ui/format.ts';

/** Asks where to keep a copy. Nothing opens it. */
export async function saveOriginal(original: Original): Promise<void> {
  await attempt(askAndSave(original));
}

async function askAndSave(original: Original): Promise<void> {
  const name = await call('attachments.fileName', { original });
  const out = await call('shell.pickOutput', { name, extensions: [] });
  if (out === null) return;
  const warnings = await call('attachments.save', { original, out });
  if (warnings.length > 0) notices.warn(warnings.join(' '));
  notices.tell(`Saved ${fileName(out)}.`);
}
