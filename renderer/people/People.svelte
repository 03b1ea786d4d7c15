<script lang="ts">
  import { Users } from 'lucide';
  import type { Role } from '../../app/protocol/records.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Memberships from './Memberships.svelte';
  import PeopleList from './PeopleList.svelte';
  import PersonDetail from './PersonDetail.svelte';

  let role = $state<Role | undefined>(project.kind === 'patent' ? 'applicant' : undefined);
  let memberships = $state<number>();
  const filter = $derived(view.filter);
</script>

{#if project.overview?.people === 0}
  <Empty
    icon={Users}
    title="No {project.words.people} are named"
    text="If your table has a column of authors, choose it under “Import with options”."
  />
{:else}
  <PeopleList {filter} bind:role bind:memberships />
  {#if view.person === null}
    <Memberships {filter} {role} bind:memberships />
  {:else}
    {#key view.person}<PersonDetail id={view.person} {filter} />{/key}
  {/if}
{/if}
