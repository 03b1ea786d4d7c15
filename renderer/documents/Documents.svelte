<script lang="ts">
  import { SearchX } from 'lucide';
  import type { Order } from '../../app/protocol/filter.ts';
  import { ORDERED_BY, PATENT_ORDERS } from '../../app/protocol/patent-facts.ts';
  import { ORDER_NAMES } from '../../app/wording/patent-facts.ts';
  import UnreadCount from '../attachments/UnreadCount.svelte';
  import SkipContained from '../overlap/SkipContained.svelte';
  import FactBars from '../patents/FactBars.svelte';
  import Gaps from '../patents/Gaps.svelte';
  import { columnsFor, followKnownFacts, layout, LAYOUTS } from '../patents/table.svelte.ts';
  import TableHeading from '../patents/TableHeading.svelte';
  import Breakdown from '../search/Breakdown.svelte';
  import ColumnBars from '../search/ColumnBars.svelte';
  import { allOf } from '../search/conditions.ts';
  import DocumentList from '../reader/DocumentList.svelte';
  import { PagedIds } from '../reader/paged-ids.ts';
  import Reader from '../reader/Reader.svelte';
  import SetAsideCount from '../set-aside/SetAsideCount.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { followTopicCounts } from '../topics/counts.svelte.ts';
  import TopicHits from '../topics/TopicHits.svelte';
  import Button from '../ui/Button.svelte';
  import Columns from '../ui/Columns.svelte';
  import Empty from '../ui/Empty.svelte';
  import Section from '../ui/Section.svelte';
  import Segments from '../ui/Segments.svelte';
  import Timeline from '../ui/Timeline.svelte';
  import { findUnfold } from '../families/folded.ts';

  const facts = followKnownFacts();
  const orders = $derived<{ value: Order; label: string; offered: unknown }[]>([
    { value: 'relevance', label: 'Best match', offered: view.filter.query },
    { value: 'newest', label: 'Newest', offered: true },
    { value: 'oldest', label: 'Oldest', offered: true },
    { value: 'listed', label: 'As listed', offered: view.filter.documents },
    { value: 'title', label: 'By title', offered: true },
    { value: 'typical', label: 'Most typical', offered: project.run },
    { value: 'likely', label: 'Most certain', offered: project.overview?.model },
    { value: 'uncertain', label: 'Least certain', offered: project.overview?.model },
    ...PATENT_ORDERS.map((value) => ({
      value,
      label: ORDER_NAMES[value],
      offered: facts().includes(ORDERED_BY[value].fact),
    })),
  ]);
  const offered = $derived(orders.filter((order) => order.offered));
  const order = $derived((offered.find(({ value }) => value === view.order) ?? offered[0]).value);

  /** Beside the reader there is room only for what names a patent and what it is sorted by. */
  const columns = $derived(
    project.kind === 'patent' && layout.patents === 'table'
      ? columnsFor(facts()).filter(
          ({ name, orders }) =>
            view.document === null ||
            name === 'number' ||
            name === 'title' ||
            orders.some((one) => one.order === order),
        )
      : undefined,
  );

  let list = $state<DocumentList>();
  const found = query(DOCUMENT_AREAS, () => {
    const asked = { filter: view.filter, order };
    return Promise.all([
      PagedIds.find({ order, filter: project.inUnit(asked.filter) }),
      findUnfold(asked.filter, order),
      project.unit === 'family'
        ? call('documents.count', { filter: { ...asked.filter, unit: 'publication' } })
        : 0,
    ]).then(([ids, unfold, publications]) => ({ ids, unfold, publications, ...asked }));
  });
  /** The summary is asked for once the list has its answer, so that it never holds the list up. */
  const listedFilter = $derived(found.value?.filter);
  const listedOrder = $derived(found.value?.order);
  const topics = followTopicCounts(() => listedFilter ?? {});

  $effect(() => {
    if (listedFilter && listedOrder) list?.showCurrent();
  });
</script>

{#if found.error !== undefined}
  <Empty icon={SearchX} title="This search cannot be run" text={found.error} />
{:else if found.value?.ids.length === 0}
  <Empty
    icon={SearchX}
    title="No {project.words.documents} match"
    text="Take a filter away, or widen the search: calif* finds every ending, and word~ a slip of spelling."
  >
    <Button onclick={() => view.go({ filter: {} })}>Show all {project.words.documents}</Button>
    <SetAsideCount filter={found.value.filter} />
    <UnreadCount />
  </Empty>
{:else if found.value && listedFilter}
  {const { ids, unfold, publications } = $derived(found.value)}
  <div class={['list', { wide: columns && view.document === null }]}>
    <header class="row">
      <div class="grow">
        <h1 class="truncate" aria-live="polite">{project.countInUnit(ids.length, listedFilter)}</h1>
        {#if project.inUnit(listedFilter).unit === 'family'}<span class="muted small">
            {project.count(publications)}
          </span>{:else if project.kind === 'patent' && !project.unit}<span class="muted small">
            No two known to be of one family
          </span>{/if}
        <SetAsideCount filter={listedFilter} />
      </div>
      <Button small kind="quiet" onclick={() => list?.selectAll()}>Select all</Button>
      <select aria-label="Order" bind:value={() => order, (value) => view.replace({ order: value })}>
        {#each offered as { value, label } (value)}<option {value}>{label}</option>{/each}
      </select>
    </header>
    {#if project.kind === 'mail'}<div class="skip">
        <SkipContained listed={listedFilter} areas={DOCUMENT_AREAS} />
      </div>{/if}
    {#if project.kind === 'patent'}
      <div class="skip row">
        <Segments label="Layout" options={LAYOUTS} bind:value={layout.patents} />
        {#if columns && view.document === null}<Gaps filter={listedFilter} />{/if}
      </div>
    {/if}
    {#if columns}<TableHeading {columns} {order} />{/if}
    <DocumentList bind:this={list} {ids} {unfold} {columns} />
  </div>
  {#if view.document !== null}
    <Reader id={view.document} />
  {:else if !columns}
    <aside class="stack" aria-label="Summary">
      <Section title="Over time" hint="Click a bar, or drag across several, to narrow the list">
        <Timeline filter={listedFilter} />
      </Section>
      {#if view.filtered}
        <TopicHits
          topics={topics()}
          onchoose={({ id }) => view.openDocuments(allOf(listedFilter, { topic: id }))}
        />
      {/if}
      <Columns>
        <Breakdown filter={listedFilter} />
        {#each facts() as fact (fact)}<FactBars {fact} filter={listedFilter} />{/each}
        {#if project.kind !== 'mail'}<ColumnBars filter={listedFilter} />{/if}
      </Columns>
      {#if project.kind === 'patent'}<Gaps filter={listedFilter} />{/if}
    </aside>
  {/if}
{/if}

<style>
  .list {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(380px, 38%, 620px);
    border-right: 1px solid var(--line);
  }
  .wide {
    flex: 1;
    min-width: 0;
    border-right: none;
  }
  header {
    --control: 26px;
    flex: none;
    height: 50px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
  }
  .skip {
    padding: 6px 14px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    font-size: 18px;
    line-height: 1.2;
  }
  aside {
    flex: 1;
    gap: 20px;
    padding: 18px 28px 40px;
    overflow-y: auto;
  }
</style>
