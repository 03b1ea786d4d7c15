<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { SCREEN_TABLE } from './screens.ts';

  project.follow();
  const entry = $derived(SCREEN_TABLE[view.screen]);
</script>

{#if entry}<entry.component />{/if}
