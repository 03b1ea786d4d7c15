<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { quote } from '../../app/query/complete.ts';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { capitalise, formatMonth, formatNumber } from '../ui/format.ts';

  const LEADERS = 3;

  /** The span of time and the leading people of a topic's documents, and the most typical of them. */
  const { filter, keywords }: { filter: Filter; keywords: string[] } = $props();
  const facts = query(DOCUMENT_AREAS, async () => {
    const [{ months }, people, ranked] = await Promise.all([
      call('documents.timeline', { filter }),
      call('documents.people', { filter, limit: LEADERS }),
      // A document's stored typicality is for its cluster, so the topic's keywords do the ranking.
      call('documents.find', {
        filter: { query: keywords.map(quote).join(' OR '), all: [filter] },
        order: 'relevance',
      }),
    ]);
    const row = (await call('documents.rows', { ids: ranked.slice(0, 1) })).at(0);
    const ends = [months.at(0), months.at(-1)].flatMap((month) => (month ? formatMonth(month.value) : []));
    return { span: [...new Set(ends)].join(' to '), people, row };
  });
</script>

{#if facts.value}
  {const { span, people, row } = $derived(facts.value)}
  <dl class="small">
    {#if span}
      <dt class="muted">When</dt>
      <dd>{span}</dd>
    {/if}
    {#if people.length > 0}
      <dt class="muted">{capitalise(project.words.people)}</dt>
      <dd>{people.map((person) => `${nameOf(person)} (${formatNumber(person.count)})`).join(', ')}</dd>
    {/if}
    {#if row}
      <dt class="muted">Most typical</dt>
      <dd>
        <button class="link truncate" onclick={() => view.read(row.id)}>{row.title || 'No title'}</button>
      </dd>
    {/if}
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 12px;
  }
  dd {
    overflow-wrap: anywhere;
  }
  button {
    display: block;
    max-width: 100%;
  }
</style>
