import type { MenuCommand, Screen } from '../../app/protocol/shell.ts';
import { createProject, openSample, pickAndImport } from '../start/importing.ts';
import { dialogs } from '../state/dialogs.svelte.ts';
import { redo, undo } from '../state/edits.ts';
import { shell } from '../state/shell.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { isTyping } from '../ui/keyboard.ts';

type Action = Exclude<MenuCommand, `show-${Screen}`>;

/** In a field, undo and redo are about what was typed. Behind a dialog, nothing changes. */
function stepThroughHistory(direction: 'undo' | 'redo'): void {
  const { activeElement } = document;
  const isInText = isTyping(activeElement) && !activeElement?.closest('select');
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else reaches a field's own history
  if (isInText) document.execCommand(direction);
  else if (shell.project !== null && !document.querySelector('dialog[open]'))
    void { undo, redo }[direction]();
}

const ACTIONS: Record<Action, () => unknown> = {
  'new-project': () => createProject('Untitled'),
  'open-sample': openSample,
  'import-files': () => pickAndImport('files'),
  'import-folder': () => pickAndImport('folders'),
  cluster: () => (dialogs.cluster = true),
  undo: () => stepThroughHistory('undo'),
  redo: () => stepThroughHistory('redo'),
  back: () => view.back(),
  forward: () => view.forward(),
  find: () => document.querySelector<HTMLInputElement>('search input')?.select(),
  shortcuts: () => (dialogs.shortcuts = true),
};

export function obey(command: MenuCommand): void {
  if (command in ACTIONS) ACTIONS[command as Action]();
  else view.show(command.replace('show-', '') as Screen);
}
