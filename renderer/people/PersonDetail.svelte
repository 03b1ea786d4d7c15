<script lang="ts">
  import { Map as MapIcon, Merge, Network, Pencil, UserX } from 'lucide';
  import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { PersonKind, PersonView } from '../../app/protocol/people.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import Breakdown from '../search/Breakdown.svelte';
  import { showOnMap } from '../map/show.ts';
  import Group from '../owners/Group.svelte';
  import GroupDialog from '../owners/GroupDialog.svelte';
  import { nameOf } from '../reader/describe.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Columns from '../ui/Columns.svelte';
  import Empty from '../ui/Empty.svelte';
  import { capitalise, formatNumber } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import RenameDialog from '../ui/RenameDialog.svelte';
  import Section from '../ui/Section.svelte';
  import Stat from '../ui/Stat.svelte';
  import Timeline from '../ui/Timeline.svelte';
  import Contacts from './Contacts.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import Spellings from './Spellings.svelte';

  const KINDS: Record<PersonKind, string> = {
    person: '',
    list: 'Mailing list',
    robot: 'Automatic sender',
    organisation: 'Organisation',
  };
  const ROLES: Record<Role, string> = {
    from: 'Sent',
    to: 'Received',
    cc: 'In copy',
    bcc: 'In blind copy',
    author: 'As author',
    inventor: 'As inventor',
    applicant: 'As applicant',
  };

  const { id, filter }: { id: number; filter: Filter } = $props();
  const found = query(DOCUMENT_AREAS, () => call('people.get', { id }));
  const group = query(DOCUMENT_AREAS, () =>
    project.kind === 'mail' ? null : call('owners.group', { id, filter: project.inUnit(filter) }),
  );
  const isParent = $derived(Boolean(group.value?.subsidiaries.length));
  const named = (role?: Role): Filter => (isParent && !role ? { owner: id } : { people: [id], role });
  const theirs = (role?: Role): Filter => allOf(filter, named(role));
  const count = (within: Filter): Promise<number> =>
    call('documents.count', { filter: project.inUnit(within) });
  const counts = query(DOCUMENT_AREAS, () => {
    if (!found.value) return null;
    const roles = [undefined, ...found.value.roles.map(({ value }) => value)];
    return Promise.all(
      roles.map(async (role) => {
        const [passing, total] = await Promise.all([
          count(theirs(role)),
          count({ analysis: WHOLE_PROJECT, ...named(role) }),
        ]);
        return { role, passing, total };
      }),
    );
  });
  let asking = $state<'name' | 'merge' | 'group'>();

  const describe = (person: PersonView): string =>
    [person.address === nameOf(person) ? '' : person.address, KINDS[person.kind]].filter(Boolean).join(' · ');
</script>

{#if found.error !== undefined}
  <Empty icon={UserX} title="Not here any more" text={found.error}>
    <Button onclick={() => view.go({ person: null })}>Show all {project.words.people}</Button>
  </Empty>
{:else if found.value}
  {const person = $derived(found.value)}
  {#snippet contacts()}<Contacts {person} {filter} />{/snippet}
  <Page title={nameOf(person)} lead={describe(person)}>
    {#snippet actions()}
      <Button icon={Pencil} onclick={() => (asking = 'name')}>Rename</Button>
      <Button icon={Merge} onclick={() => (asking = 'merge')}>Merge…</Button>
      {#if isParent || person.roles.some(({ value }) => value === 'applicant')}
        <Button icon={Network} onclick={() => (asking = 'group')}>Group…</Button>{/if}
      <ClusterThese filter={theirs()} />
      {#if project.run && person.documents > 0}<Button
          icon={MapIcon}
          label="Show on the map"
          onclick={() => showOnMap({ person: id })}
        />{/if}
    {/snippet}
    <div class="row wrap">
      {#each counts.value ?? [] as { role, passing, total } (role)}
        <Stat
          label={role ? ROLES[role] : capitalise(project.unitNouns[1])}
          value={formatNumber(passing)}
          detail={passing < total ? `of ${formatNumber(total)} in the project` : undefined}
          open={() => view.openDocuments(theirs(role))}
        />
      {/each}
    </div>
    {#if group.value}<Group group={group.value} {filter} />{/if}
    <Section title="Activity"><Timeline filter={theirs()} /></Section>
    <Columns>
      <Breakdown filter={theirs()} people={isParent ? undefined : contacts} />
    </Columns>
    <Spellings {person} />
  </Page>

  {#if asking === 'name'}
    <RenameDialog
      title="Rename"
      name={person.name}
      help="Leave it empty to use the name from the {project.words.documents}."
      onrename={(name) => edit('edit.renamePerson', { person: id, name })}
      onclose={() => (asking = undefined)}
    />
  {:else if asking === 'group'}
    <GroupDialog owner={person} onclose={() => (asking = undefined)} />
  {:else if asking === 'merge'}
    <MergeDialog {person} onclose={() => (asking = undefined)} />
  {/if}
{/if}
