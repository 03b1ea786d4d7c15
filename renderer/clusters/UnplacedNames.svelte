<script lang="ts">
  import type { UnplacedAnnotation } from '../../app/protocol/annotations.ts';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import PlaceNameDialog from './PlaceNameDialog.svelte';

  const { run }: { run?: RunView } = $props();
  const unplaced = query(['corpus', 'runs', 'names'], () => call('annotations.unplaced', { run: run?.id }));
  let placing = $state<{ run: RunView; annotation: UnplacedAnnotation }>();
</script>

{#if unplaced.value?.length}
  <Section
    title="Names and notes without a cluster"
    hint={run
      ? 'No cluster here clearly continues theirs'
      : 'They return to the clusters that keep their documents together'}
  >
    {#each unplaced.value as annotation (annotation.id)}
      {const { id, name, note, documents, nearest } = $derived(annotation)}
      <div class="row">
        <div class="grow">
          {#if name}<p><strong>{name}</strong></p>{/if}
          {#if note}<p class="note">{note}</p>{/if}
          <p class="muted small">
            {project.count(documents)}{#if nearest}, {formatNumber(nearest.documents)} of them now in “{project.clusterName(
                nearest.cluster,
              )}”{/if}
          </p>
        </div>
        {#if run}<Button small onclick={() => (placing = { run, annotation })}>
            Give to a cluster{annotation.topics ? ' or topic' : ''}…
          </Button>{/if}
        <Button small onclick={() => edit('edit.discardAnnotation', { annotation: id })}>Discard</Button>
      </div>
    {/each}
  </Section>
{/if}

{#if placing && placing.run.id === run?.id}
  <PlaceNameDialog {...placing} onclose={() => (placing = undefined)} />
{/if}

<style>
  .note {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
