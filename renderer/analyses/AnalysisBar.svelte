<script lang="ts">
  import { ChevronDown, ChevronRight, Ellipsis, Pencil, Trash2 } from 'lucide';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import Menu from '../ui/Menu.svelte';
  import Popover from '../ui/Popover.svelte';
  import RenameDialog from '../ui/RenameDialog.svelte';
  import AnalysisList from './AnalysisList.svelte';
  import DeleteDialog from './DeleteDialog.svelte';
  import { formatSize } from './size.ts';
  import TakeIn from './TakeIn.svelte';
  import { trailOf } from './tree.ts';

  const trail = $derived(trailOf(project.analyses, view.analysis));
  const child = $derived(trail.length > 1 ? trail.at(-1) : undefined);
  let asking = $state<'name' | 'delete'>();
  const items = [
    { label: 'Rename…', icon: Pencil, run: () => (asking = 'name') },
    { label: 'Delete…', icon: Trash2, danger: true, run: () => (asking = 'delete') },
  ];
</script>

<nav class="row small" aria-label="Analysis">
  {#each trail as { id, name, documents, setAside }, depth (id)}
    {const isOpen = $derived(id === view.analysis)}
    {#if depth > 0}<Icon icon={ChevronRight} size={13} />{/if}
    <button
      class="step row"
      aria-current={isOpen ? 'location' : undefined}
      title={isOpen ? `List its ${project.count(documents - setAside)}` : `Back to ${name}`}
      onclick={() => (isOpen ? view.openDocuments({}) : view.openAnalysis(id))}
    >
      <span class="truncate">{name}</span>
      <span class="muted number">{formatSize({ documents, setAside })}</span>
    </button>
  {/each}
  <Popover small kind="quiet" icon={ChevronDown} text="Switch" aria-haspopup="menu">
    {#snippet children(close)}<AnalysisList {close} />{/snippet}
  </Popover>
  <span class="origin muted truncate" title={child?.chosenBy}>{child && `Chosen by: ${child.chosenBy}`}</span>
  {#if child}
    {#key child.id}<TakeIn analysis={child} />{/key}
    <Menu small kind="quiet" icon={Ellipsis} label="This analysis" {items} />
  {/if}
</nav>

{#if child && asking === 'name'}
  {const { id } = $derived(child)}
  <RenameDialog
    title="Rename the analysis"
    name={child.name}
    help="Reports call it by this name."
    onrename={(name) => edit('analyses.rename', { id, name })}
    onclose={() => (asking = undefined)}
  />
{:else if child && asking === 'delete'}
  <DeleteDialog analysis={child} onclose={() => (asking = undefined)} />
{/if}

<style>
  nav {
    flex: none;
    gap: 2px;
    height: 35px;
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
  }
  nav > :global(svg) {
    flex: none;
    color: var(--muted);
  }
  .step {
    gap: 6px;
    min-width: 64px;
    max-width: 300px;
    height: 26px;
    padding: 0 6px;
    border-radius: var(--radius);
    color: var(--accent);
  }
  .step:hover {
    background: var(--hover);
  }
  .step[aria-current] {
    flex-shrink: 0.2;
    color: var(--ink);
    font-weight: 600;
  }
  .number {
    flex: none;
    font-weight: 400;
  }
  .origin {
    flex: 1 1 0;
    padding: 0 8px;
    text-align: right;
  }
</style>
