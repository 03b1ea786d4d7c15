<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { PersonView } from '../../app/protocol/people.ts';
  import { allOf } from '../search/conditions.ts';
  import PeopleBars from '../search/PeopleBars.svelte';
  import Ranking from '../search/Ranking.svelte';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { capitalise, plural } from '../ui/format.ts';
  import Correspondents from './Correspondents.svelte';

  /** Whom a person has to do with, for `Columns`. */
  const { person, filter }: { person: PersonView; filter: Filter } = $props();
  const held = $derived(new Set(person.roles.map(({ value }) => value)));
  const hasMail = $derived(!held.isDisjointFrom(new Set(['from', 'to', 'cc', 'bcc'])));
  const contacts = query(DOCUMENT_AREAS, () =>
    hasMail ? call('people.contacts', { id: person.id, filter }) : null,
  );
</script>

{#if contacts.value}
  {const { correspondents, coRecipients } = $derived(contacts.value)}
  <Correspondents {person} {correspondents} {filter} />
  <Ranking
    title="Co-recipients"
    hint="{plural(coRecipients.length, 'person', 'people')} got the same mail"
    bars={coRecipients.map((other) => ({
      label: nameOf(other),
      value: other.count,
      open: () =>
        view.openDocuments(
          allOf(filter, { exchanges: [{ kind: 'received', people: [person.id, other.id] }] }),
        ),
    }))}
  />
{/if}
{#each ['author', 'applicant', 'inventor'] as const as role (role)}
  <!-- An inventor who applied for some patents still has the applicants of all the others. -->
  {#if held.has(role) && !(role === 'applicant' && held.has('inventor'))}
    <PeopleBars title="Co-{role}s" {role} filter={allOf(filter, { people: [person.id], role })} />
  {:else}
    <PeopleBars title="{capitalise(role)}s" {role} filter={allOf(filter, { people: [person.id] })} />
  {/if}
{/each}
