<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { project } from '../state/project.svelte.ts';

  /** A cluster's colour with its number, so that nothing rests on colour alone. */
  const { cluster, title }: { cluster: number; title?: string } = $props();
</script>

<span {title} style:--colour={project.clusterColour(cluster)}>
  {cluster === UNASSIGNED ? '–' : cluster}
</span>

<style>
  span {
    display: inline-block;
    flex: none;
    min-width: 25px;
    padding: 0 3px 0 6px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--colour) 24%, var(--surface));
    box-shadow: inset 4px 0 var(--colour);
    color: var(--ink);
    font: 600 var(--text-tiny) / 18px var(--sans);
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
</style>
