<script lang="ts">
  import { X } from 'lucide';
  import type { Keyword } from '../../app/protocol/clusters.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { withPhrase } from '../../app/query/complete.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';
  import { steer } from './steering.ts';

  const SHOWN = 13;

  const {
    keywords,
    filter,
    colour,
    busy,
  }: { keywords: Keyword[]; filter: Filter; colour: string; busy: boolean } = $props();

  function search(word: string): void {
    view.openDocuments({ ...filter, query: withPhrase(filter.query, word) });
  }
</script>

<Section title="Keywords">
  <ol>
    {#each keywords.slice(0, SHOWN) as { word, weight }, index (index)}
      <li>
        <button title="Find “{word}” in this cluster" onclick={() => search(word)}>
          <span class="truncate">{word}</span>
          <span class="bar" style:width="{100 * weight}%" style:background={colour}></span>
        </button>
        <span class="remove">
          <Button
            small
            kind="quiet"
            icon={X}
            label="Remove “{word}” from the analysis"
            disabled={busy}
            onclick={() => steer({ action: 'remove-word', word })}
          />
        </span>
      </li>
    {:else}
      <li class="muted">This cluster has no words of its own.</li>
    {/each}
  </ol>
</Section>

<style>
  ol {
    margin-inline: -6px;
  }
  li {
    display: flex;
    align-items: center;
    height: 27px;
    border-radius: var(--radius);
  }
  li:hover {
    background: var(--hover);
  }
  button {
    display: grid;
    flex: 1;
    grid-template-columns: 1fr 1fr;
    align-items: center;
    gap: 8px;
    padding: 3px 6px;
  }
  .bar {
    min-width: 2px;
    height: 7px;
    border-radius: 2px;
  }
  .remove {
    display: flex;
  }
  li:not(:hover, :focus-within) .remove {
    opacity: 0.3;
  }
</style>
