<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { arrowKeys, focusSoon } from '../ui/keyboard.ts';
  import { formatSize } from './size.ts';
  import { trailOf } from './tree.ts';

  const INDENT = 16;

  const { close }: { close: () => void } = $props();

  function open(id: number): void {
    close();
    if (id !== view.analysis) view.openAnalysis(id);
  }
</script>

<div role="menu" aria-label="Analyses" {@attach arrowKeys} {@attach focusSoon}>
  {#each project.analyses as { id, name, parent, documents, setAside, chosenBy } (id)}
    <button
      role="menuitemradio"
      class="row"
      aria-checked={id === view.analysis}
      title={chosenBy}
      onclick={() => open(id)}
    >
      <span class="grow truncate" style:margin-left="{INDENT * trailOf(project.analyses, parent).length}px">
        {name}
      </span>
      <span class="muted small number">{formatSize({ documents, setAside })}</span>
    </button>
  {/each}
</div>

<style>
  button {
    gap: 20px;
    width: 100%;
    min-width: 240px;
    max-width: 440px;
    padding: 6px 10px;
    border-radius: var(--radius);
  }
  button:is(:hover, :focus-visible) {
    outline: none;
    background: var(--accent-soft);
  }
  [aria-checked='true'] {
    font-weight: 650;
  }
</style>
