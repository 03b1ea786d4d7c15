<script lang="ts">
  import { NO_REASON } from '../../app/wording/suggestion.ts';
  import type { Reasons, Reference } from '../../app/protocol/suggestion.ts';
  import { view } from '../state/view.svelte.ts';

  const { reasons }: { reasons: Reasons } = $props();
  const { words, subject, citedBy, cites } = $derived(reasons);
</script>

{#snippet terms(name: string, list: string[])}
  {#if list.length > 0}<dt>{name}</dt>
    <dd>{list.join(', ')}</dd>{/if}
{/snippet}

{#snippet witnesses(name: string, list: Reference[])}
  {#if list.length > 0}
    <dt>{name}</dt>
    <dd class="row wrap">
      {#each list as { document, id } (document)}
        <button class="link" onclick={() => view.read(document)}>{id}</button>
      {/each}
    </dd>
  {/if}
{/snippet}

{#if [words, subject, citedBy, cites].some((list) => list.length > 0)}
  <dl class="small">
    {@render terms('Shared words', words)}
    {@render terms('Same subject', subject)}
    {@render witnesses('Cited by similar', citedBy)}
    {@render witnesses('Cites similar', cites)}
  </dl>
{:else}
  <p class="muted small">{NO_REASON}</p>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 92px minmax(0, 1fr);
    gap: 1px 8px;
    overflow-wrap: anywhere;
  }
  dt {
    color: var(--muted);
  }
  .row {
    row-gap: 0;
  }
</style>
