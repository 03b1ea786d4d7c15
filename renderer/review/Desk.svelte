<script lang="ts">
  import { onMount } from 'svelte';
  import Reader from '../reader/Reader.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { isPlainKey, shortcutKey } from '../ui/keyboard.ts';
  import LabelKeys from './LabelKeys.svelte';
  import type { Queue } from './queue.svelte.ts';

  /** The document being judged, and the keys that judge it. */
  const { id, queue }: { id: number; queue: Queue } = $props();
  let reader: Reader;

  const rows = query(['models'], () => call('documents.rows', { ids: [id] }));
  const proposed = $derived.by(() => {
    const prediction = rows.value?.find((row) => row.id === id)?.prediction;
    return typeof prediction === 'string' && selection.size === 0 ? prediction : null;
  });

  function label(name: string | null): void {
    const many = selection.size > 0;
    void edit('edit.label', { documents: many ? selection.ids : [id], label: name });
    if (many) selection.clear();
    else if (queue.ids?.includes(id)) queue.move(1);
  }

  const KEYS: Partial<Record<string, (event: KeyboardEvent) => void>> = {
    j: () => queue.move(1),
    k: () => queue.move(-1),
    x: () => selection.toggle(id),
    ' ': ({ shiftKey }) => reader.turnPage(shiftKey ? -1 : 1),
  };

  function press(event: KeyboardEvent): void {
    const action = KEYS[shortcutKey(event)];
    const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || !isPlainKey(event)) return;
    event.preventDefault();
    // Here Space reads on even in the list, where it would otherwise select.
    event.stopPropagation();
    action(event);
  }

  /** A button that kept the focus after a click would be pressed again by the Space that is meant to read on. */
  function release(): void {
    document.querySelector<HTMLElement>('button:focus:not(:focus-visible, [popovertarget])')?.blur();
  }

  onMount(release);
</script>

<svelte:window onkeydowncapture={press} onclick={release} />

<div class="desk">
  <LabelKeys {proposed} isBlind={queue.isSample} onlabel={label} />
  <Reader bind:this={reader} {id} closable={false} />
  <footer class="row small muted">
    {#if selection.size > 0}
      <strong>The next label goes to the {project.count(selection.size)} selected.</strong>
    {:else}
      <span><kbd>J</kbd> <kbd>K</kbd> Next, previous</span>
      <span><kbd>Space</kbd> Read on</span>
      <span><kbd>X</kbd> Select several</span>
    {/if}
  </footer>
</div>

<style>
  .desk {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  footer {
    flex: none;
    gap: 20px;
    height: 34px;
    padding: 0 20px;
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
</style>
