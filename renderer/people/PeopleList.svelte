<script lang="ts">
  import { LayoutGrid, Merge, X } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import MergeOffers from '../merges/MergeOffers.svelte';
  import OwnerListMenu from '../owners/OwnerListMenu.svelte';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { capitalise, formatNumber, plural } from '../ui/format.ts';
  import Segments from '../ui/Segments.svelte';
  import VirtualList from '../ui/VirtualList.svelte';
  import MembershipStrip from './MembershipStrip.svelte';

  interface Props {
    filter: Filter;
    role: Role | undefined;
    memberships: number | undefined;
  }

  const ROLES: { value: Role; label: string }[] = [
    { value: 'applicant', label: 'Applicants' },
    { value: 'inventor', label: 'Inventors' },
  ];

  let { filter, role = $bindable(), memberships = $bindable() }: Props = $props();
  let name = $state('');
  let isMerging = $state(false);
  let order = $state<'documents' | 'memberships' | 'name'>('documents');
  let range = $state.raw({ start: 0, end: 0 });
  let list: VirtualList;

  const search = $derived({ filter: project.inUnit(filter), role, name, memberships, order });
  const found = query(DOCUMENT_AREAS, async () => {
    const offset = range.start;
    return {
      offset,
      ...(await call('people.find', { ...search, offset, limit: Math.max(1, range.end - offset) })),
    };
  });
  const { offset, total, people } = $derived(found.value ?? { offset: 0, total: 0, people: [] });
  const personAt = (index: number): (typeof people)[0] | undefined =>
    index < offset ? undefined : people.at(index - offset);
  const position = $derived(people.findIndex(({ id }) => id === view.person));

  $effect(() => {
    if (Object.keys(search).length > 0) list.showCurrent();
  });

  async function pick(index: number): Promise<void> {
    const person =
      personAt(index) ?? (await call('people.find', { ...search, offset: index, limit: 1 })).people[0];
    if (view.person === null) view.go({ person: person.id });
    else view.replace({ person: person.id });
  }
</script>

<div class={['people', { narrow: view.document !== null }]}>
  <header class="stack">
    <div class="row">
      <input class="grow" aria-label="Find by name" placeholder="Find by name" bind:value={name} />
      <Button
        icon={LayoutGrid}
        label="Overview"
        aria-pressed={view.person === null}
        onclick={() => view.go({ person: null })}
      />
    </div>
    <div class="row wrap small">
      {#if role}<Segments label="Role" options={ROLES} bind:value={role} />{/if}
      {#if memberships !== undefined}
        <Button small icon={X} onclick={() => (memberships = undefined)}>
          In {plural(memberships, 'cluster')}
        </Button>
      {/if}
      <span class="grow muted">{role ? '' : `${formatNumber(total)} found`}</span>
      <select aria-label="Order" bind:value={order}>
        <option value="documents">Most {project.unitNouns[1]}</option>
        <option value="memberships">Most clusters</option>
        <option value="name">By name</option>
      </select>
    </div>
    <div class="actions row wrap">
      <Button small icon={Merge} onclick={() => (isMerging = true)}>Likely merges…</Button>
      {#if role === 'applicant'}<OwnerListMenu />{/if}
    </div>
    {#if found.error !== undefined}<Callout tone="error">{found.error}</Callout>{/if}
    {#if found.value?.total === 0}<p class="muted">
        Nobody matches. Try part of a name, or fewer filters.
      </p>{/if}
  </header>
  <VirtualList
    bind:this={list}
    label={capitalise(project.words.people)}
    count={total}
    rowHeight={52}
    current={position < 0 ? -1 : offset + position}
    onpick={pick}
    onrange={(start, end) => (range = { start, end })}
  >
    {#snippet row(index)}
      {const person = $derived(personAt(index))}
      {#if person}
        <div class="person">
          <strong class="truncate">{nameOf(person)}</strong>
          <span class="number small">{formatNumber(person.documents)}</span>
          <span class="truncate muted small">
            {person.address === nameOf(person) || person.address === ''
              ? plural(person.memberships.length, 'cluster')
              : person.address}
          </span>
          <MembershipStrip memberships={person.memberships} />
        </div>
      {:else}
        <span class="visually-hidden">Loading</span>
      {/if}
    {/snippet}
  </VirtualList>
</div>
{#if isMerging}<MergeOffers
    only={role && (role === 'applicant' ? 'owners' : 'people')}
    onclose={() => (isMerging = false)}
  />{/if}

<style>
  .people {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(290px, 26vw, 420px);
    border-right: 1px solid var(--line);
  }
  .narrow {
    width: clamp(200px, 19vw, 420px);
  }
  header {
    gap: 8px;
    padding: 12px 14px 10px;
    border-bottom: 1px solid var(--line);
  }
  .actions > :global(:first-child) {
    flex: 1;
  }
  select {
    --control: 26px;
  }
  .person {
    display: grid;
    grid-template: 19px 18px / minmax(0, 1fr) 64px;
    align-items: center;
    column-gap: 10px;
    padding: 7px 14px;
  }
  strong {
    font-weight: 550;
  }
</style>
