<script lang="ts">
  import { ArrowLeft } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import DocumentList from '../reader/DocumentList.svelte';
  import { PagedIds } from '../reader/paged-ids.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import { plural } from '../ui/format.ts';
  import { filterOfTie, type Pair, tieChoices } from './choices.svelte.ts';
  import VolumeGrid from './VolumeGrid.svelte';

  const { filter, tie }: { filter: Filter; tie: Pair } = $props();
  const choices = tieChoices();

  const directions = query(DOCUMENT_AREAS, () =>
    Promise.all(
      [
        [tie.from, tie.to],
        [tie.to, tie.from],
      ].map(async ([from, to]) => {
        const narrowed = allOf(filter, filterOfTie(choices.by, from, to));
        const [ids, timeline] = await Promise.all([
          PagedIds.find({ filter: narrowed, order: 'oldest' }),
          call('documents.timeline', { filter: narrowed }),
        ]);
        return { name: `${from.name} to ${to.name}`, filter: narrowed, ids, ...timeline };
      }),
    ),
  );

  function close(): void {
    choices.tie = undefined;
    view.read(null);
  }
</script>

<div class="detail">
  <header class="row">
    <Button small icon={ArrowLeft} onclick={close}>Network</Button>
    <h1 class="grow truncate">{tie.from.name} and {tie.to.name}</h1>
  </header>
  <Answer to={directions}>
    {#snippet children(both)}
      <div class="volumes"><VolumeGrid label="Messages each way" rows={both} rowHeight={40} sameScale /></div>
      <div class="lists">
        {#each both as { name, ids }, at (at)}
          <section aria-label={name}>
            <h2 class="truncate" title={name}>
              {name} <span class="muted small">{plural(ids.length, 'message')}</span>
            </h2>
            {#key name}<DocumentList {ids} />{/key}
          </section>
        {/each}
      </div>
    {/snippet}
  </Answer>
</div>

<style>
  .detail,
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  header,
  .volumes,
  h2 {
    flex: none;
    padding: 10px 14px;
  }
  h1 {
    font: 600 var(--text-large) var(--sans);
  }
  h2 {
    border-block: 1px solid var(--line);
    font-size: var(--text);
  }
  .lists {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  section + section {
    border-left: 1px solid var(--line);
  }
</style>
