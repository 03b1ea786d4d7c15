<script lang="ts">
  import { Download } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import Button from '../ui/Button.svelte';
  import LoadFileDialog from './LoadFileDialog.svelte';

  const { text, filter }: { text: string; filter: Filter } = $props();
  let isOpen = $state(false);
</script>

<div class="card row">
  <div class="grow">
    <strong>Load file</strong>
    <p class="muted small">{text}</p>
  </div>
  <Button small icon={Download} aria-label="Load file as DAT" onclick={() => (isOpen = true)}>DAT…</Button>
</div>
{#if isOpen}<LoadFileDialog {filter} onclose={() => (isOpen = false)} />{/if}

<style>
  .card {
    gap: 14px;
    height: 100%;
    padding: 12px 14px;
  }
</style>
