<script lang="ts">
  import { ArrowDown, ArrowUp } from 'lucide';
  import type { ForecastListing } from '../../app/protocol/forecasts.ts';
  import type { ModelView } from '../../app/protocol/prediction.ts';
  import { formatRange, formatStep, formatterFor } from '../../app/wording/forecasts.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Icon from '../ui/Icon.svelte';
  import Pager from '../ui/Pager.svelte';
  import Section from '../ui/Section.svelte';

  type Order = ForecastListing['order'];

  const { model }: { model: ModelView } = $props();

  const PAGE = 10;
  const HEADINGS: [Order, string][] = [
    ['title', 'Series'],
    ['step', 'For'],
    ['last', 'Last value'],
    ['predicted', 'Forecast'],
    ['change', 'Change'],
    ['range', 'Nine times in ten'],
  ];

  let order = $state<Order>('predicted');
  let descending = $state(true);
  let offset = $state(0);
  const page = query(['corpus', 'models', 'labels'], () =>
    call('models.forecasts', { model: model.id, order, descending, offset, limit: PAGE }),
  );

  function sortBy(chosen: Order): void {
    descending = chosen === order ? !descending : chosen !== 'title';
    order = chosen;
    offset = 0;
  }
</script>

<Section title={model.nextStep ? `Forecasts for ${model.nextStep}` : 'Forecasts'}>
  <Answer to={page}>
    {#snippet children(found)}
      {#if found}
        <table aria-label="Forecasts">
          <thead>
            <tr>
              {#each HEADINGS as [key, heading] (key)}
                <th
                  class={{ number: key !== 'title' }}
                  aria-sort={key === order ? (descending ? 'descending' : 'ascending') : undefined}
                >
                  <button onclick={() => sortBy(key)}>
                    {heading}{#if key === order}<Icon
                        icon={descending ? ArrowDown : ArrowUp}
                        size={12}
                      />{/if}
                  </button>
                </th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each found.rows as row (row.document)}
              {const format = $derived(formatterFor(row))}
              {const change = $derived(format(row.predicted - row.last))}
              <tr class={{ open: row.document === view.document }}>
                <th scope="row"><button onclick={() => view.read(row.document)}>{row.title}</button></th>
                <td class="number muted">{formatStep(row)}</td>
                <td class="number">{format(row.last)}</td>
                <td class="number"><strong>{format(row.predicted)}</strong></td>
                <td class="number">{row.predicted > row.last && change !== '0' ? '+' : ''}{change}</td>
                <td class="number">{formatRange(row)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        <Pager bind:offset limit={PAGE} total={found.total} />
      {:else}
        <p class="muted">This model was saved without steps and ranges. Train again to see them.</p>
      {/if}
    {/snippet}
  </Answer>
</Section>

<style>
  thead button {
    display: inline-flex;
    align-items: center;
    gap: 4px;
  }
  tbody tr {
    position: relative;
  }
  tbody tr:hover {
    background: var(--hover);
  }
  tbody tr.open {
    background: var(--accent-soft);
  }
  tbody button {
    color: var(--accent);
    overflow-wrap: anywhere;
  }
  /* The whole row opens the series. */
  tbody button::after {
    position: absolute;
    inset: 0;
    content: '';
  }
</style>
