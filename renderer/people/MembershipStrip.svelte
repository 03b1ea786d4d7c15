<script lang="ts">
  import type { Count } from '../../app/protocol/documents.ts';
  import { project } from '../state/project.svelte.ts';

  const { memberships }: { memberships: Count<number>[] } = $props();
</script>

<span class="strip">
  {#each memberships as { value, count } (value)}
    <span
      title="{project.clusterName(value)}: {project.countInUnit(count)}"
      style:flex={count}
      style:background={project.clusterColour(value)}
    ></span>
  {/each}
</span>

<style>
  .strip {
    display: flex;
    height: 6px;
    overflow: hidden;
    border-radius: 2px;
  }
</style>
