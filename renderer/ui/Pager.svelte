<script lang="ts">
  import { ChevronLeft, ChevronRight } from 'lucide';
  import Button from './Button.svelte';
  import { formatNumber } from './format.ts';

  let { offset = $bindable(), limit, total }: { offset: number; limit: number; total: number } = $props();
  const end = $derived(Math.min(offset + limit, total));
</script>

{#if total > limit}
  <div class="row">
    <span class="grow muted small number">
      {formatNumber(offset + 1)}–{formatNumber(end)} of {formatNumber(total)}
    </span>
    <Button
      repeats
      small
      icon={ChevronLeft}
      label="Previous page"
      disabled={offset === 0}
      onclick={() => (offset -= limit)}
    />
    <Button
      repeats
      small
      icon={ChevronRight}
      label="Next page"
      disabled={end === total}
      onclick={() => (offset += limit)}
    />
  </div>
{/if}
