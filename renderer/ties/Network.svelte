<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { MOST_DRAWN, type NetworkNode } from '../../app/protocol/ties.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import { formatPercent, plural } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import { tieChoices } from './choices.svelte.ts';
  import { communityColour } from './network-picture.ts';
  import NetworkPicture from './NetworkPicture.svelte';

  const SIZES = [25, 50, 100, MOST_DRAWN];
  const BROKERS = 6;

  const { filter }: { filter: Filter } = $props();
  const choices = tieChoices();
  const network = query(DOCUMENT_AREAS, () =>
    call('ties.network', { filter, by: choices.by, limit: choices.drawn }),
  );
  const count = (nodes: number): string =>
    choices.by === 'person' ? plural(nodes, 'person', 'people') : plural(nodes, 'domain');

  const brokersOf = (nodes: NetworkNode[]): NetworkNode[] =>
    nodes
      .filter(({ betweenness }) => betweenness > 0)
      .sort((a, b) => b.betweenness - a.betweenness)
      .slice(0, BROKERS);
  const communitiesOf = (nodes: NetworkNode[]): [number, NetworkNode[]][] =>
    [...Map.groupBy(nodes, ({ community }) => community)].sort(([a], [b]) => a - b);
</script>

{#snippet member(node: NetworkNode, detail = '')}
  <li>
    <button
      class="row"
      aria-pressed={node.key === choices.end?.key}
      onclick={() => (choices.end = node.key === choices.end?.key ? undefined : node)}
    >
      <i style:background={communityColour(node.community, shell.scheme)}></i>
      <span class="grow truncate" title={node.name}>{node.name}</span>
      <span class="muted number">{detail}</span>
    </button>
  </li>
{/snippet}

<div class="network">
  <Answer to={network}>
    {#snippet children(found)}
      {#if found.nodes.length === 0}
        <p class="muted none">None of these messages goes from one {choices.by} to another.</p>
      {:else}
        <div class="picture">
          <header class="row wrap small">
            <select aria-label="How many to draw" bind:value={choices.drawn}>
              {#each SIZES as size (size)}<option value={size}>The busiest {size}</option>{/each}
            </select>
            <span class="grow muted">
              {count(found.nodes.length)} and {plural(found.edges.length, 'tie')} are drawn.
              {#if found.tiesLeftOut > 0}
                {count(found.nodesLeftOut)} and {plural(found.tiesLeftOut, 'tie')} are only in the list.
              {/if}
            </span>
            {#if choices.end && choices.by === 'person'}
              <Button small onclick={() => view.openPerson(Number(choices.end?.key))}>
                Open {choices.end.name}
              </Button>
            {/if}
          </header>
          <NetworkPicture network={found} label="Ties among {count(found.nodes.length)}" />
        </div>
        <section class="small" aria-label="Brokers and communities" {@attach arrowKeys}>
          <h2>Brokers</h2>
          <p class="muted">The share of shortest paths among those drawn that pass through each.</p>
          <ul>
            {#each brokersOf(found.nodes) as node (node.key)}
              {@render member(node, formatPercent(node.betweenness))}
            {:else}
              <li class="muted">None</li>
            {/each}
          </ul>
          {#each communitiesOf(found.nodes) as [community, members] (community)}
            <h2>Community {community + 1}</h2>
            <ul>
              {#each members as node (node.key)}{@render member(node)}{/each}
            </ul>
          {/each}
        </section>
      {/if}
    {/snippet}
  </Answer>
</div>

<style>
  .network,
  .picture {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .network > :global(.callout) {
    align-self: start;
    margin: 14px;
  }
  .picture {
    flex-direction: column;
  }
  header,
  .none {
    padding: 12px 14px 0;
  }
  select {
    --control: 26px;
  }
  section {
    flex: none;
    width: 180px;
    padding: 0 12px 12px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  h2 {
    margin: 14px 0 4px;
    font-size: var(--text);
  }
  button {
    width: 100%;
    height: 24px;
    gap: 6px;
    text-align: left;
  }
  button:hover,
  [aria-pressed='true'] {
    background: var(--accent-soft);
  }
  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>
