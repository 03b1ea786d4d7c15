import { MediaQuery } from 'svelte/reactivity';
import type { Preferences, ShellState } from '../../app/protocol/shell.ts';
import { call, listen } from './bridge.svelte.ts';
import { attempt, notices } from './notices.svelte.ts';
import { selection } from './selection.svelte.ts';
import { view } from './view.svelte.ts';

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

class Shell {
  state = $state.raw<ShellState>();
  readonly project = $derived(this.state?.project ?? null);
  readonly #theme = $derived(this.state?.preferences.theme ?? 'system');
  readonly dark = $derived(this.#theme === 'system' ? systemIsDark.current : this.#theme === 'dark');
  readonly scheme = $derived(this.dark ? 'dark' : 'light');

  constructor() {
    listen('shell', ({ state }) => this.#adopt(state));
    void call('shell.state', {}).then((state) => (this.state = state));
  }

  /** The reply to opening a project can overtake the event that tells of it, which would then reset the view. */
  async catchUp(): Promise<void> {
    this.#adopt(await call('shell.state', {}));
  }

  #adopt(state: ShellState): void {
    if (state.project !== this.project) {
      view.reset();
      selection.clear();
      // An error may be the reason why a project was closed.
      notices.clear(state.project === null ? 'error' : undefined);
    }
    this.state = state;
  }

  async prefer(change: Partial<Preferences>): Promise<void> {
    await attempt(call('shell.setPreferences', { ...this.state?.preferences, ...change }));
  }
}

export const shell = new Shell();
