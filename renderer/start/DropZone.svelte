<script lang="ts">
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { takeIn } from './importing.ts';

  let hovering = $state(false);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files') || dialogs.import) return;
    event.preventDefault();
    hovering = true;
  }

  async function drop(event: DragEvent): Promise<void> {
    if (!hovering) return;
    event.preventDefault();
    hovering = false;
    await takeIn((await attempt(window.skein.admit([...(event.dataTransfer?.files ?? [])]))) ?? []);
  }
</script>

<svelte:window
  ondragover={hover}
  ondragleave={({ relatedTarget }) => (hovering &&= relatedTarget !== null)}
  ondrop={drop}
/>

{#if hovering}
  <div>{shell.project === null ? 'Drop to start a project' : 'Drop to add to this project'}</div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 30;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font: 600 var(--text-title) var(--serif);
    pointer-events: none;
  }
</style>
