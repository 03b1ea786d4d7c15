<script lang="ts">
  import { asksForPredictions } from '../../app/query/predictions.ts';
  import { conditionsOf, nodesOf } from '../../app/requests/filter.ts';
  import { describeQuery } from '../../app/query/describe.ts';
  import { parseQuery } from '../../app/query/parse.ts';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import { showOnMap } from '../map/show.ts';
  import HiddenNote from '../review/HiddenNote.svelte';
  import SetAsideButton from '../set-aside/SetAsideButton.svelte';
  import SetAsideCount from '../set-aside/SetAsideCount.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import FilterChips from './FilterChips.svelte';

  const reading = $derived(parseQuery(view.filter.query ?? ''));
  const matches = query(DOCUMENT_AREAS, () =>
    view.screen === 'documents' ? null : call('documents.count', { filter: project.inUnit(view.filter) }),
  );
</script>

<section class="row wrap small" aria-label="Filters">
  <FilterChips />
  {#if nodesOf(view.filter).some(({ prediction, query }) => prediction !== undefined || asksForPredictions(query))}<HiddenNote
    />{/if}
  <button class="link" onclick={() => view.go({ filter: {} })}>Clear filters</button>
  <span class="grow"></span>
  {#if matches.value !== undefined}
    <button class="link" onclick={() => view.openDocuments(view.filter)}>
      List {project.countInUnit(matches.value, view.filter)}
    </button>
    <SetAsideCount filter={view.filter} />
  {/if}
  {#if view.screen === 'documents' && project.run}
    <button class="link" onclick={() => showOnMap()}> Show on the map </button>
  {/if}
  <ClusterThese small filter={view.filter} />
  {#if conditionsOf(view.filter).length > 0 && view.filter.setAsideBy === undefined}<SetAsideButton
      small
      filter={view.filter}
    />{/if}
  {#if reading}<p class="reading muted">{describeQuery(reading)}</p>{/if}
</section>

<style>
  section {
    gap: 6px;
    padding: 7px 14px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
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
