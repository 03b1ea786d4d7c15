<script lang="ts">
  import { onDestroy, onMount } from 'svelte';
  import AnalysisBar from '../analyses/AnalysisBar.svelte';
  import CreateDialog from '../analyses/CreateDialog.svelte';
  import RunDialog from '../clusters/RunDialog.svelte';
  import SelectionBar from '../documents/SelectionBar.svelte';
  import FilterBar from '../search/FilterBar.svelte';
  import Reader from '../reader/Reader.svelte';
  import RulesDialog from '../set-aside/RulesDialog.svelte';
  import SetAsideDialog from '../set-aside/SetAsideDialog.svelte';
  import EmptyProject from '../start/EmptyProject.svelte';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { isPlainKey } from '../ui/keyboard.ts';
  import Exchange from '../work/Exchange.svelte';
  import { keepFocus } from './keep-focus.ts';
  import ScreenError from './ScreenError.svelte';
  import Preparing from './Preparing.svelte';
  import Rail from './Rail.svelte';
  import { SCREEN_TABLE } from './screens.ts';
  import TopBar from './TopBar.svelte';
  import UnfinishedImport from './UnfinishedImport.svelte';

  const MOUSE_BACK = 3;
  const MOUSE_FORWARD = 4;

  project.follow();
  onMount(keepFocus);
  onDestroy(() => {
    dialogs.cluster = dialogs.rules = false;
    dialogs.analysis = dialogs.setAside = null;
  });
  const entry = $derived(SCREEN_TABLE[view.screen]);
  const showsEmpty = $derived(
    project.overview?.documents === 0 && view.screen !== 'ledger' && view.screen !== 'settings',
  );
  const unprepared = $derived(project.overview?.prepared === false);
  /** The screen stays mounted, so that what was typed into it is still there afterwards. */
  const covered = $derived(unprepared && view.screen !== 'ledger' && view.screen !== 'settings');

  // Documents may be removed from the command line too.
  let documentsBefore = 0;
  $effect(() => {
    const documents = project.overview?.documents ?? documentsBefore;
    if (documents < documentsBefore) selection.clear();
    documentsBefore = documents;
  });

  // What was picked, or was being asked, belongs to the analysis that is being left.
  let analysisBefore = view.analysis;
  $effect.pre(() => {
    if (view.analysis === analysisBefore) return;
    analysisBefore = view.analysis;
    selection.clear();
    [dialogs.cluster, dialogs.analysis] = [false, null];
  });

  function press(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isPlainKey(event)) return;
    if (view.document === null) selection.clear();
    else view.replace({ document: null });
  }

  function click({ button }: MouseEvent): void {
    if (button === MOUSE_BACK) view.back();
    if (button === MOUSE_FORWARD) view.forward();
  }

  let firstClicked: Node | undefined;

  /** Where a double click's first half took its control away, the second would press whatever has come there. */
  function dropStrayClick(event: MouseEvent): void {
    if (event.detail < 2) firstClicked = event.target instanceof Node ? event.target : undefined;
    else if (firstClicked?.isConnected === false) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
</script>

<svelte:window onkeydown={press} onmouseup={click} onclickcapture={dropStrayClick} />

<div class="workbench">
  <Rail />
  <TopBar />
  <main class={{ covered }}>
    <UnfinishedImport />
    <Exchange />
    {#if project.analyses.length > 1}<AnalysisBar />{/if}
    {#if view.filtered && !entry?.unfiltered}<FilterBar />{/if}
    <div class="screen">
      {#if project.error !== undefined}
        <ScreenError error={project.error} />
      {:else if showsEmpty}
        <EmptyProject />
      {:else if entry && project.isCurrent}
        {#key entry}
          <svelte:boundary onerror={reportError}>
            <entry.component />
            {#snippet failed(error, retry)}<ScreenError {error} {retry} />{/snippet}
          </svelte:boundary>
        {/key}
        {#if view.document !== null && !entry.ownReader}
          <div class="panel"><Reader id={view.document} /></div>
        {/if}
      {/if}
    </div>
    {#if selection.size > 0 && !entry?.unfiltered}<SelectionBar />{/if}
    {#if unprepared}<Preparing shown={covered} />{/if}
  </main>
</div>

{#if dialogs.setAside}<SetAsideDialog
    filter={dialogs.setAside}
    onclose={() => (dialogs.setAside = null)}
  />{/if}
{#if dialogs.rules}<RulesDialog onclose={() => (dialogs.rules = false)} />{/if}
{#if dialogs.cluster}<RunDialog onclose={() => (dialogs.cluster = false)} />{/if}
{#if dialogs.analysis}<CreateDialog {...dialogs.analysis} onclose={() => (dialogs.analysis = null)} />{/if}

<style>
  .workbench {
    display: grid;
    grid-template: 48px minmax(0, 1fr) / 76px minmax(0, 1fr);
    height: 100%;
  }
  main {
    position: relative;
    display: flex;
    flex-direction: column;
    overflow: clip;
    border: solid var(--line);
    border-width: 1px 0 0 1px;
    border-top-left-radius: var(--radius-large);
    background: var(--surface);
  }
  @media (width < 1200px) {
    main {
      margin-bottom: var(--notice-strip);
      border-bottom-width: 1px;
    }
  }
  .covered > :global(:not(.cover)) {
    visibility: hidden;
  }
  .covered :global(dialog) {
    visibility: visible;
  }
  .screen {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .panel {
    display: flex;
    flex: none;
    width: clamp(360px, 34vw, 680px);
    border-left: 1px solid var(--line);
  }
</style>
