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
  const history = await attempt(call(method, params).then(() => call('history.get', {})));
  const last = history?.done.at(-1);
  if (last) notices.tell(last.description, { label: 'Undo', run: undo });
  return history !== undefined;
}

export async function undo(): Promise<void> {
  const undone = await attempt(call('history.undo', {}));
  if (undone) notices.tell(`Undone: ${undone.description}`, { label: 'Redo', run: redo });
}

export async function redo(): Promise<void> {
  const redone = await attempt(call('history.redo', {}));
  if (redone) notices.tell(`Redone: ${redone.description}`, { label: 'Undo', run: undo });
}
