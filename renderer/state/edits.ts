import type { Edit, SteppedEdit } from '../../app/protocol/edits.ts';
import type { Params } from '../../app/protocol/method.ts';
import type { WindowMethods } from '../../app/protocol/shell.ts';
import { call } from './bridge.svelte.ts';
import { attempt, notices } from './notices.svelte.ts';

const STEPS = {
  undo: { label: 'Undo', past: 'Undone', opposite: 'redo' },
  redo: { label: 'Redo', past: 'Redone', opposite: 'undo' },
} as const;

type Direction = keyof typeof STEPS;
type EditMethod = Extract<
  keyof WindowMethods,
  `edit.${string}` | `analyses.${'rename' | 'delete' | 'takeIn'}`
>;

/** Hears of an undo or redo as it starts, with what it will turn out to have changed. */
type StepListener = (direction: Direction, stepped: Promise<SteppedEdit | null | undefined>) => void;
const listeners = new Set<StepListener>();

/** Returns the function that ends the listening. */
export function onStep(listener: StepListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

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
  const last = await nextEdit('undo');
  if (last) offer(`Saved: ${last.description}`, 'undo', last);
}

async function nextEdit(direction: Direction): Promise<Edit | null | undefined> {
  const history = await attempt(call('history.get', {}));
  return direction === 'undo' ? history?.done.at(-1) : history?.redo;
}

/** The button acts only on the edit that its notice names, though others may follow while it shows. */
function offer(message: string, direction: Direction, named: Edit): void {
  const run = async (): Promise<void> => {
    if ((await nextEdit(direction))?.at === named.at) await step(direction);
    else notices.tell('There have been other edits since. Undo in the Edit menu takes them back one by one.');
  };
  notices.tell(message, { label: STEPS[direction].label, run });
}

async function step(direction: Direction): Promise<void> {
  const { past, opposite } = STEPS[direction];
  const stepping = attempt(call(`history.${direction}`, {}));
  for (const listener of listeners) listener(direction, stepping);
  const stepped = await stepping;
  if (stepped) offer(`${past}: ${stepped.description}`, opposite, stepped);
}

export const undo = (): Promise<void> => step('undo');
export const redo = (): Promise<void> => step('redo');
