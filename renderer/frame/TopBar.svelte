<script lang="ts">
  import {
    ArrowLeft,
    ArrowRight,
    Ellipsis,
    FolderOpen,
    Keyboard,
    ListFilter,
    Moon,
    Redo2,
    Sun,
    Undo2,
    X,
  } from 'lucide';
  import FilterPanel from '../search/FilterPanel.svelte';
  import SearchField from '../search/SearchField.svelte';
  import SearchesMenu from '../searches/SearchesMenu.svelte';
  import { IMPORT_MENU, openProject } from '../start/importing.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { redo, undo } from '../state/edits.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Menu from '../ui/Menu.svelte';
  import Popover from '../ui/Popover.svelte';
  import JobList from './JobList.svelte';
  import UnitSwitch from '../families/UnitSwitch.svelte';

  const history = query(['history'], () => call('history.get', {}));
  const lastEdit = $derived(history.value?.done.at(-1));
  const nextEdit = $derived(history.value?.redo);

  const items = $derived([
    ...IMPORT_MENU,
    { label: 'Open another project…', icon: FolderOpen, run: () => openProject() },
    shell.dark
      ? { label: 'Light theme', icon: Sun, run: () => shell.prefer({ theme: 'light' }) }
      : { label: 'Dark theme', icon: Moon, run: () => shell.prefer({ theme: 'dark' }) },
    { label: 'Keyboard shortcuts', icon: Keyboard, run: () => (dialogs.shortcuts = true) },
    { label: 'Close project', icon: X, run: () => attempt(call('shell.closeProject', {})) },
  ]);
</script>

<header>
  <div class="row">
    <Button
      kind="quiet"
      icon={ArrowLeft}
      label="Back"
      repeats
      disabled={!view.canGoBack}
      onclick={() => view.back()}
    />
    <Button
      kind="quiet"
      icon={ArrowRight}
      label="Forward"
      repeats
      disabled={!view.canGoForward}
      onclick={() => view.forward()}
    />
    {#if project.overview}
      <p title={project.overview.path}>
        <strong class="truncate">{project.overview.name}</strong>
        <button class="muted small" onclick={() => view.openInWholeProject({})}>
          {project.count(project.overview.documents - project.overview.setAside)}
        </button>
        {#if project.overview.setAside > 0}
          <button
            class="aside muted small"
            title="List the rules, or restore"
            onclick={() => (dialogs.rules = true)}
          >
            {formatNumber(project.overview.setAside)} set aside
          </button>
        {/if}
      </p>
    {/if}
  </div>
  <div class="row find">
    <SearchField />
    <SearchesMenu />
    <Popover icon={ListFilter} text="Filter"><FilterPanel /></Popover>
  </div>
  <div class="row end">
    <JobList />
    <UnitSwitch />
    <Button
      kind="quiet"
      icon={Undo2}
      label="Undo"
      repeats
      title={lastEdit && `Undo: ${lastEdit.description}`}
      disabled={!lastEdit}
      onclick={undo}
    />
    <Button
      kind="quiet"
      icon={Redo2}
      label="Redo"
      repeats
      title={nextEdit && `Redo: ${nextEdit.description}`}
      disabled={!nextEdit}
      onclick={redo}
    />
    <Menu kind="quiet" icon={Ellipsis} label="Project" {items} />
  </div>
</header>

<style>
  header {
    display: grid;
    grid-template-columns: minmax(330px, 1fr) minmax(240px, 520px) minmax(max-content, 1fr);
    gap: 16px;
    padding-right: 10px;
  }
  .row {
    gap: 2px;
  }
  .find {
    gap: 6px;
  }
  .end {
    justify-content: flex-end;
    min-width: 230px;
    font-variant-numeric: tabular-nums;
  }
  p {
    display: flex;
    align-items: center;
    min-width: 0;
  }
  p button {
    flex: none;
  }

  .aside {
    margin-left: 6px;
    padding-left: 6px;
    border-left: 1px solid var(--line-strong);
  }

  p button:hover {
    color: var(--accent);
  }

  strong {
    margin-inline: 8px 5px;
  }
</style>
