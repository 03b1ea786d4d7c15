<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';

  /** Says what a filter by prediction cannot find. */
  const sample = query(['corpus', 'models'], () => call('review.sample', {}));
</script>

{#if sample.value?.finished === false}
  <span class="muted small">
    Without the {project.count(sample.value.documents.length)} of the open sample
  </span>
{/if}
