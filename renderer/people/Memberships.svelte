<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import NoRun from '../clusters/NoRun.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Bars from '../ui/Bars.svelte';
  import { capitalise, plural } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import MembershipMatrix from './MembershipMatrix.svelte';

  interface Props {
    filter: Filter;
    role: Role | undefined;
    /** Narrows the list to those in this many clusters. */
    memberships: number | undefined;
  }

  let { filter, role, memberships = $bindable() }: Props = $props();
  const people = $derived(role ? `${role}s` : project.words.people);
  const counts = query(DOCUMENT_AREAS, () =>
    call('people.memberships', { filter: project.inUnit(filter), role }),
  );
  const SHOWN = 12;
  const leaders = query(DOCUMENT_AREAS, async () => {
    if (memberships !== undefined)
      return (await call('people.find', { filter: project.inUnit(filter), role, memberships, limit: SHOWN }))
        .people;
    const bridges = await call('people.bridges', { filter: project.inUnit(filter), role, limit: SHOWN });
    return bridges.map((person) => ({ ...person, memberships: person.bridged }));
  });
</script>

{#if project.run === null}
  <NoRun />
{:else}
  <Page
    title={capitalise(people)}
    lead="Each belongs to every cluster that holds one of their {project.words.documents}."
  >
    <Section
      title={memberships === undefined
        ? 'Who bridges the clusters'
        : `In exactly ${plural(memberships, 'cluster')}`}
      hint="A larger dot is more {project.words.documents}; click one to list them"
    >
      <Answer to={leaders}>
        {#snippet children(found)}
          {#if found.length > 0}<MembershipMatrix people={found} {filter} {role} />{/if}
          {#if memberships === undefined}
            <p class="muted small">
              {found.length === 0 ? 'Nobody does.' : ''} A cluster counts here only if it holds at least two of
              their
              {project.words.documents}, and a third of those must lie outside their main one.
            </p>
          {/if}
        {/snippet}
      </Answer>
    </Section>
    <Section title="{capitalise(people)} by number of memberships">
      <Answer to={counts}>
        {#snippet children(rows)}
          <div>
            <Bars
              label="Memberships"
              bars={rows.map(({ value, count }) => ({
                label: value === 0 ? 'In no cluster' : `In ${plural(value, 'cluster')}`,
                value: count,
                open: () => (memberships = value),
              }))}
            />
          </div>
        {/snippet}
      </Answer>
    </Section>
  </Page>
{/if}

<style>
  div :global(ul) {
    grid-template-columns: auto 1fr auto;
  }
</style>
