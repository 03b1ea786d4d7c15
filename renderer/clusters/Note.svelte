<script lang="ts">
  import { onDestroy } from 'svelte';
  import { edit } from '../state/edits.ts';

  const { run, cluster, note }: { run: number; cluster: number; note: string } = $props();

  /** Holds its run too, since another may be shown by the time that the field is left. */
  let unsaved: { run: number; cluster: number; note: string } | undefined;

  function save(): void {
    if (unsaved) void edit('edit.cluster', unsaved);
    unsaved = undefined;
  }

  onDestroy(save);
</script>

<textarea
  aria-label="Note"
  placeholder="Add a note. It goes into the report."
  value={note}
  oninput={({ currentTarget }) => (unsaved = { run, cluster, note: currentTarget.value })}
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
