import type { Params } from '../../app/protocol/method.ts';
import type { WindowMethods } from '../../app/protocol/shell.ts';
import { call } from './bridge.svelte.ts';
import { attempt, notices } from './notices.svelte.ts';

type EditMethod = Extract<keyof WindowMethods, `edit.${string}`>;

/** Saves one edit and offers to take it back. Tells whether it was saved. */
export async function edit<Name extends EditMethod>(
  method: Name,
  params: Params<WindowMethods[Name]>,
): Promise<boolean> {
  const saved = await attempt(call(method, params).then(() => true));
  if (saved) await announceEdit();
  return saved ?? false;
}

export async function announceEdit(): Promise<void> {
  const last = (await attempt(call('history.get', {})))?.done.at(-1);
  if (last) notices.tell(`Saved: ${last.description}`, { label: 'Undo', run: undo });
}

export async function undo(): Promise<void> {
  const undone = await attempt(call('history.undo', {}));
  if (undone) notices.tell(`Undone: ${undone.description}`, { label: 'Redo', run: redo });
}

export async function redo(): Promise<void> {
  const redone = await attempt(call('history.redo', {}));
  if (redone) notices.tell(`Redone: ${redone.description}`, { label: 'Undo', run: undo });
}
