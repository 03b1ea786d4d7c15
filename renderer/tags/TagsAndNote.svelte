<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import NoteField from '../ui/NoteField.svelte';
  import Stamps from '../work/Stamps.svelte';

  /** Of one document for as long as it is mounted, so that no note is shown or saved under another. */
  const { id, tags }: { id: number; tags: string[] } = $props();
  const note = query(['notes'], () => call('notes.get', { document: id }));
  const saverOf = (document: number) => (note: string) => call('edit.typeNote', { document, note });

  let field = $state<NoteField>();
  let isWanted = $state(false);
  let focusedBefore: Element | null = null;

  export function writeNote(): void {
    focusedBefore = document.activeElement;
    isWanted = true;
    field?.focus();
  }

  // A field that was asked for appears once its note has been read.
  $effect(() => {
    if (isWanted) field?.focus();
  });

  function leave(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    if (event.target instanceof HTMLElement) event.target.blur();
    if (focusedBefore instanceof HTMLElement) focusedBefore.focus();
  }
</script>

{#if tags.length > 0}
  <ul class="row wrap" aria-label="Its tags">
    {#each tags as tag (tag)}
      <li class="row">
        <button class="tag own" title="List all tagged “{tag}”" onclick={() => view.openDocuments({ tag })}>
          {tag}
        </button>
      </li>
    {/each}
  </ul>
{/if}
{#if note.value || (isWanted && note.value === '')}
  <div role="presentation" onkeydown={leave} onfocusin={() => (isWanted = true)}>
    <NoteField bind:this={field} label="Your note on it" note={note.value} onsave={saverOf(id)} />
  </div>
{/if}
<Stamps {id} />

<style>
  ul {
    gap: 4px;
  }
  button {
    max-width: 280px;
    font-size: inherit;
    line-height: 22px;
  }
  div {
    display: grid;
  }
</style>
