<script lang="ts">
  import { X } from 'lucide';
  import { describeQuery } from '../../app/query/describe.ts';
  import { parseQuery } from '../../app/query/parse.ts';
  import { showOnMap } from '../map/show.ts';
  import { nameOf } from '../reader/describe.ts';
  import HiddenNote from '../review/HiddenNote.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import { peopleNamedBy, toChips } from './chips.ts';

  const people = query(['corpus', 'people'], async () => {
    const ids = peopleNamedBy(view.filter);
    const found = await call('people.identify', { ids });
    return found.map((person, at) => [ids[at], person ? nameOf(person) : 'someone since removed'] as const);
  });
  const names = $derived(new Map(people.value));
  const reading = $derived(parseQuery(view.filter.query ?? ''));
  const matches = query(DOCUMENT_AREAS, () =>
    view.screen === 'documents' ? null : call('documents.find', { filter: view.filter, order: 'newest' }),
  );
</script>

<section class="row wrap small" aria-label="Filters">
  {#each toChips(view.filter, names) as { name, text, removal }, index (index)}
    <span class="chip row">
      <span class="muted">{name}</span>
      <span class="truncate" title={text}>{text}</span>
      <!-- The second click of a double click would meet the next chip. -->
      <button
        aria-label="Remove filter {name} {text}"
        onclick={({ detail }) => {
          if (detail < 2) view.narrow(removal);
        }}
      >
        <Icon icon={X} size={13} />
      </button>
    </span>
  {/each}
  {#if view.filter.prediction !== undefined}<HiddenNote />{/if}
  <button class="link" onclick={() => view.go({ filter: {} })}>Clear filters</button>
  <span class="grow"></span>
  {#if matches.value}
    <button class="link" onclick={() => view.openDocuments(view.filter)}>
      List {project.count(matches.value.length)}
    </button>
  {/if}
  {#if view.screen === 'documents' && project.run}
    <button class="link" onclick={() => showOnMap()}> Show on the map </button>
  {/if}
  {#if reading}<p class="reading muted">{describeQuery(reading)}</p>{/if}
</section>

<style>
  section {
    gap: 6px;
    padding: 7px 14px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .chip {
    gap: 5px;
    max-width: 360px;
    padding-left: 8px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--raised);
    font-weight: 500;
  }
  .chip button {
    display: flex;
    padding: 5px;
    border-radius: 0 5px 5px 0;
    color: var(--muted);
  }
  .chip button:hover {
    background: var(--hover);
  }
  .reading {
    width: 100%;
    max-height: 4.5em;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  .link {
    margin-left: 6px;
  }
</style>
