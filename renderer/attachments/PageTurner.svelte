<script lang="ts">
  import { ChevronLeft, ChevronRight } from 'lucide';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';

  /** `index` counts from 0. */
  let { noun, count, index = $bindable() }: { noun: string; count: number; index: number } = $props();

  function goTo(field: HTMLInputElement): void {
    const typed = Math.round(field.valueAsNumber);
    const next = Number.isNaN(typed) ? index : Math.max(0, Math.min(count, typed) - 1);
    index = next;
    field.valueAsNumber = next + 1;
  }
</script>

{#if count > 1}
  <span class="turner row small">
    <Button
      small
      repeats
      kind="quiet"
      icon={ChevronLeft}
      label="Previous {noun.toLowerCase()}"
      disabled={index === 0}
      onclick={() => (index -= 1)}
    />
    <label class="row">
      {noun}
      <input
        type="number"
        min="1"
        max={count}
        value={index + 1}
        onchange={({ currentTarget }) => goTo(currentTarget)}
      />
      of {formatNumber(count)}
    </label>
    <Button
      small
      repeats
      kind="quiet"
      icon={ChevronRight}
      label="Next {noun.toLowerCase()}"
      disabled={index >= count - 1}
      onclick={() => (index += 1)}
    />
  </span>
{/if}

<style>
  .turner {
    --control: 24px;
    gap: 2px;
  }
  input {
    width: 64px;
  }
</style>
