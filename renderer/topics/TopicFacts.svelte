<script lang="ts">
  import { withoutStrayMonths } from '../../app/drawing/stray-months.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Topic } from '../../app/protocol/topics.ts';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { capitalise, formatMonth, formatNumber } from '../ui/format.ts';
  import { describePeriod, describeRise, openBurst } from './bursts.ts';

  const LEADERS = 3;
  const BURSTS = 2;

  /** The span of time, the bursts and the leading people of a node's documents, and the most typical of them. */
  const { filter, topic }: { filter: Filter; topic: Topic } = $props();
  // The tree is fetched anew at every letter of a note, which does not change this.
  const id = $derived(topic.id);
  const isPatent = $derived(project.kind === 'patent');
  const facts = query(DOCUMENT_AREAS, async () => {
    const [{ months }, people, ranked, { rows }] = await Promise.all([
      call('documents.timeline', { filter }),
      call('documents.people', {
        filter: project.inUnit(filter),
        limit: LEADERS,
        roles: isPatent ? ['applicant'] : undefined,
      }),
      call('documents.page', { filter, order: 'typical', end: 1 }),
      call('topics.timeline', { filter: project.inUnit(view.filter), nodes: [id] }),
    ]);
    const row = (await call('documents.rows', { ids: ranked.ids })).at(0);
    const usual = withoutStrayMonths(months);
    const ends = [usual.at(0), usual.at(-1)].flatMap((month) => (month ? formatMonth(month.value) : []));
    return {
      span: [...new Set(ends)].join(' to '),
      people,
      row,
      bursts: rows.at(0)?.bursts.slice(0, BURSTS) ?? [],
    };
  });
</script>

{#if facts.value}
  {const { span, people, row, bursts } = $derived(facts.value)}
  <dl class="small">
    {#if span}
      <dt class="muted">When</dt>
      <dd>{span}</dd>
    {/if}
    {#if bursts.length > 0}
      <dt class="muted">{bursts.length > 1 ? 'Bursts' : 'Burst'}</dt>
      <dd>
        {#each bursts as burst (burst.since)}
          <button class="link truncate" title={describeRise(burst)} onclick={() => openBurst(topic, burst)}>
            {describePeriod(burst)} ({formatNumber(burst.count)})
          </button>
        {/each}
      </dd>
    {/if}
    {#if people.length > 0}
      <dt class="muted">{isPatent ? 'Applicants' : capitalise(project.words.people)}</dt>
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
