<script lang="ts">
  import { onDestroy } from 'svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';

  const PAUSE_MS = 1500;

  const { run, cluster, note }: { run: number; cluster: number; note: string } = $props();
  /** Holds its run too, since another may be shown by the time that it is saved. */
  let unsaved: { run: number; cluster: number; note: string } | undefined;
  let timer: number | undefined;
  /** While the field is in use, a note that comes back from the project is older than this. */
  let typed = $state<string>();
  let isFocused = $state(false);

  function type(text: string): void {
    typed = text;
    unsaved = { run, cluster, note: text };
    clearTimeout(timer);
    timer = window.setTimeout(save, PAUSE_MS);
  }

  function save(): void {
    if (unsaved) void attempt(call('edit.cluster', unsaved));
    unsaved = undefined;
  }

  $effect(() => {
    if (!isFocused && typed?.trim() === note.trim()) typed = undefined;
  });

  onDestroy(save);
</script>

<textarea
  aria-label="Note"
  placeholder="Add a note. It goes into the report."
  bind:value={() => typed ?? note, type}
  bind:focused={isFocused}
  onblur={save}></textarea>

<style>
  textarea {
    margin-top: -10px;
    padding: 7px 11px;
    border-color: var(--line);
    background: var(--sunken);
    resize: none;
    field-sizing: content;
  }
</style>
