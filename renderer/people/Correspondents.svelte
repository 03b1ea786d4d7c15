<script lang="ts">
  import type { Exchange, Filter } from '../../app/protocol/filter.ts';
  import type { Correspondent, PersonRow } from '../../app/protocol/people.ts';
  import { nameOf } from '../reader/describe.ts';
  import { allOf } from '../search/conditions.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatNumber, plural } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import Section from '../ui/Section.svelte';

  interface Props {
    person: PersonRow;
    correspondents: Correspondent[];
    filter: Filter;
  }

  const FIRST = 8;

  const { person, correspondents, filter }: Props = $props();
  let expanded = $state(false);
</script>

{#snippet cell(count: number, exchange: Exchange, meaning: string)}
  <td class="number muted">
    {#if count === 0}0{:else}
      <button
        class="link"
        title="{plural(count, 'message')} {meaning}"
        onclick={() => view.openDocuments(allOf(filter, { exchanges: [exchange] }))}
      >
        {formatNumber(count)}
      </button>
    {/if}
  </td>
{/snippet}

<Section title="Correspondents" hint={plural(correspondents.length, 'person', 'people')}>
  {#snippet actions()}
    {#if correspondents.length > FIRST}
      <button class="link small" aria-expanded={expanded} onclick={() => (expanded = !expanded)}>
        {expanded ? 'Fewer' : 'All'}
      </button>
    {/if}
  {/snippet}
  {#if correspondents.length === 0}
    <p class="muted">These messages name nobody else as writing to them, or as written to by them.</p>
  {:else}
    <table aria-label="Correspondents" {@attach arrowKeys}>
      <thead>
        <tr>
          <th>Name</th>
          <th class="number">Sent to</th>
          <th class="number">Got from</th>
          <th class="number">In all</th>
        </tr>
      </thead>
      <tbody>
        {#each expanded ? correspondents : correspondents.slice(0, FIRST) as other (other.id)}
          {const [own, name] = $derived([nameOf(person), nameOf(other)])}
          <tr>
            <th scope="row">
              <button class="truncate" title={other.address} onclick={() => view.openPerson(other.id)}>
                {name}
              </button>
            </th>
            {@render cell(
              other.sent,
              { kind: 'wrote', people: [person.id, other.id] },
              `from ${own} to ${name}`,
            )}
            {@render cell(
              other.received,
              { kind: 'wrote', people: [other.id, person.id] },
              `from ${name} to ${own}`,
            )}
            {@render cell(
              other.count,
              { kind: 'corresponded', people: [person.id, other.id] },
              `between ${own} and ${name}`,
            )}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</Section>

<style>
  th,
  td {
    height: 26px;
    padding: 0 0 0 10px;
    border: 0;
    white-space: nowrap;
  }
  th:first-child {
    width: 100%;
    max-width: 0;
    padding: 0;
  }
  th button {
    display: block;
    max-width: 100%;
  }
  th button:hover {
    text-decoration: underline;
  }
</style>
