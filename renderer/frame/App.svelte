<script lang="ts">
  import { ArrowLeft } from 'lucide';
  import DropZone from '../start/DropZone.svelte';
  import ImportDialog from '../start/ImportDialog.svelte';
  import Start from '../start/Start.svelte';
  import { listen } from '../state/bridge.svelte.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { obey } from './commands.ts';
  import Notices from './Notices.svelte';
  import { SCREEN_TABLE } from './screens.ts';
  import Shortcuts from './Shortcuts.svelte';
  import Workbench from './Workbench.svelte';
  import { describeProblem } from '../state/problems.ts';

  const Settings = SCREEN_TABLE.settings?.component;

  $effect.pre(() => {
    document.documentElement.dataset.theme = shell.scheme;
  });
  listen('command', ({ command }) => obey(command));
  listen('failure', ({ failure }) => notices.fail(describeProblem(failure)));
</script>

{#if shell.project !== null}
  {#key shell.project}<Workbench />{/key}
{:else if view.screen === 'settings' && Settings}
  <main>
    <Button kind="quiet" icon={ArrowLeft} onclick={() => view.reset()}>Back</Button>
    <Settings />
  </main>
{:else if shell.state}
  <Start />
{/if}

{#if dialogs.import}<ImportDialog initial={dialogs.import} onclose={() => (dialogs.import = null)} />{/if}
{#if dialogs.shortcuts}<Shortcuts onclose={() => (dialogs.shortcuts = false)} />{/if}
<DropZone />
<Notices />

<style>
  main {
    display: flex;
    height: 100%;
    padding: 8px 0 0 8px;
    background: var(--surface);
  }
</style>
