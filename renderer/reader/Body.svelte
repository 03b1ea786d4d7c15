<script lang="ts" module>
  /** Kept from one document to the next. */
  const options = $state({ formatted: false, showRemoved: false });
</script>

<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import { marks } from '../findings/marks.svelte.ts';
  import SeriesChart from '../prediction/SeriesChart.svelte';
  import Switch from '../ui/Switch.svelte';
  import HtmlFrame from './HtmlFrame.svelte';
  import Passage from './Passage.svelte';

  const { document }: { document: DocumentView } = $props();
  const { text, html, removed, series } = $derived(document);
  const formatted = $derived(options.formatted && html !== null);
  const removedKinds = $derived([...new Set(removed.map(({ kind }) => kind))]);

  $effect(() => {
    if (marks.soughtIn(document.id, 'text') !== undefined) options.formatted = false;
  });
</script>

{#if html !== null || removed.length > 0}
  <div class="options row wrap small muted">
    {#if html !== null}<Switch label="Original formatting" bind:checked={options.formatted} />{/if}
    {#if removed.length > 0 && !formatted}
      <Switch label="Show what cleaning removed" bind:checked={options.showRemoved} />
      {#if options.showRemoved}<span>Struck out: {removedKinds.join(', ')}</span>{/if}
    {/if}
  </div>
{/if}
{#if formatted && html !== null}
  <HtmlFrame {html} />
{:else if text.trim() !== ''}
  <Passage
    document={document.id}
    part="text"
    {text}
    matches={document.matches.text}
    {removed}
    struck={options.showRemoved}
  />
{:else if !series}
  <p class="muted">There is no text.</p>
{/if}
{#if series}<SeriesChart document={document.id} {series} />{/if}

<style>
  .options {
    gap: 6px 18px;
  }
</style>
