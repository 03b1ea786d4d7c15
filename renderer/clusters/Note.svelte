<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import NoteField from '../ui/NoteField.svelte';

  const { run, cluster, note }: { run: number; cluster: number; note: string } = $props();

  const saverOf = (run: number, cluster: number) => (note: string) =>
    call('edit.cluster', { run, cluster, note });
</script>

<div><NoteField label="Note" {note} onsave={saverOf(run, cluster)} /></div>

<style>
  div {
    display: grid;
    margin-top: -10px;
  }
</style>
