<script lang="ts">
  import type { UnplacedAnnotation } from '../../app/protocol/annotations.ts';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatNumber } from '../ui/format.ts';

  const { run, annotation, onclose }: { run: RunView; annotation: UnplacedAnnotation; onclose: () => void } =
    $props();
  let chosen = $state<number>();

  const isNearest = (id: number): number => Number(id === annotation.nearest?.cluster);
  const clusters = $derived(run.clusters.toSorted((a, b) => isNearest(b.id) - isNearest(a.id)));
</script>

<Dialog
  title="Give {annotation.name ? `“${annotation.name}”` : 'the note'} to"
  action={{
    label: 'Give',
    disabled: chosen === undefined,
    run: () =>
      chosen !== undefined &&
      edit('edit.placeAnnotation', { run: run.id, cluster: chosen, annotation: annotation.id }),
  }}
  {onclose}
>
  <p class="muted">One that has a name or a note keeps that too.</p>
  <div>
    {#each annotation.topics ?? [] as { topic, documents } (topic)}
      <label class="row">
        <input type="radio" value={topic} bind:group={chosen} />
        <span class="muted">Topic</span>
        <span class="grow truncate">{project.topicName(topic)}</span>
        <span class="muted small number">
          holds {formatNumber(documents)} of its {formatNumber(annotation.documents)}
        </span>
      </label>
    {/each}
    {#each clusters as { id, name, size } (id)}
      <label class="row">
        <input type="radio" value={id} bind:group={chosen} />
        <ClusterBadge cluster={id} />
        <span class="grow truncate">{name}</span>
        <span class="muted small number">{formatNumber(size)}</span>
      </label>
    {/each}
  </div>
</Dialog>

<style>
  label {
    height: 30px;
    cursor: pointer;
  }
</style>
