<script lang="ts">
  import { ChevronDown, Download } from 'lucide';
  import { type ExportFormat, type ExportName, EXPORTS } from '../../app/protocol/exporting.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import Button from '../ui/Button.svelte';
  import Menu from '../ui/Menu.svelte';
  import { save } from './save.ts';

  const { what, text, filter, notes }: { what: ExportName; text: string; filter: Filter; notes: boolean } =
    $props();
  const { title, formats } = $derived(EXPORTS[what]);
  // Mail has a card of its own.
  const [usual, ...others] = $derived(formats.filter((format) => format !== 'mbox' || what === 'mail'));
  const saveAs = (format: ExportFormat): Promise<void> => save(what, format, { filter, notes });
</script>

<div class="card row">
  <div class="grow">
    <strong>{title}</strong>
    <p class="muted small">{text}</p>
  </div>
  <div class="formats">
    <Button small icon={Download} aria-label="{title} as {usual.toUpperCase()}" onclick={() => saveAs(usual)}>
      {usual.toUpperCase()}
    </Button>
    {#if others.length > 0}
      <Menu
        small
        icon={ChevronDown}
        label="{title} in another format"
        items={others.map((format) => ({ label: format.toUpperCase(), run: () => saveAs(format) }))}
      />
    {/if}
  </div>
</div>

<style>
  .card {
    gap: 14px;
    height: 100%;
    padding: 12px 14px;
  }

  .formats {
    display: flex;
  }

  .formats > :global(button:not(:last-of-type)) {
    margin-right: -1px;
    border-start-end-radius: 0;
    border-end-end-radius: 0;
  }

  .formats > :global(button + button) {
    border-start-start-radius: 0;
    border-end-start-radius: 0;
  }
</style>
