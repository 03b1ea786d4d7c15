<script lang="ts">
  import { Users } from 'lucide';
  import type { Role } from '../../app/protocol/records.ts';
  import { project } from '../state/project.svelte.ts';
  import { type PeopleTab, view } from '../state/view.svelte.ts';
  import Custodians from '../ties/Custodians.svelte';
  import Domains from '../ties/Domains.svelte';
  import Ties from '../ties/Ties.svelte';
  import Empty from '../ui/Empty.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import Memberships from './Memberships.svelte';
  import PeopleList from './PeopleList.svelte';
  import PersonDetail from './PersonDetail.svelte';

  const MAIL_TABS: { value: PeopleTab; label: string }[] = [
    { value: 'people', label: 'Everyone' },
    { value: 'ties', label: 'Ties' },
    { value: 'domains', label: 'Domains' },
    { value: 'custodians', label: 'Custodians' },
  ];

  let role = $state<Role | undefined>(project.kind === 'patent' ? 'applicant' : undefined);
  let memberships = $state<number>();
  const filter = $derived(view.filter);
</script>

{#snippet everyone()}
  <PeopleList {filter} bind:role bind:memberships />
  {#if view.person === null}
    <Memberships {filter} {role} bind:memberships />
  {:else}
    {#key view.person}<PersonDetail id={view.person} {filter} />{/key}
  {/if}
{/snippet}

{#if project.overview?.people === 0}
  <Empty
    icon={Users}
    title="No {project.words.people} are named"
    text="If your table has a column of authors, choose it under “Import with options”."
  />
{:else if project.kind === 'mail'}
  <div class="tabs">
    <Tabs
      label="Views of people"
      tabs={MAIL_TABS}
      bind:value={() => view.peopleTab, (peopleTab) => view.go({ peopleTab, document: null })}
    >
      {#if view.peopleTab === 'ties'}
        <Ties {filter} />
      {:else if view.peopleTab === 'domains'}
        <Domains {filter} />
      {:else if view.peopleTab === 'custodians'}
        <Custodians {filter} />
      {:else}
        {@render everyone()}
      {/if}
    </Tabs>
  </div>
{:else}
  {@render everyone()}
{/if}

<style>
  .tabs {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .tabs > :global([role='tablist']) {
    padding: 0 14px;
  }
  .tabs > :global([role='tabpanel']) {
    flex-direction: row;
    min-height: 0;
  }
</style>
