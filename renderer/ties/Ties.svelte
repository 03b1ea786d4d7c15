<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { view } from '../state/view.svelte.ts';
  import { tieChoices } from './choices.svelte.ts';
  import Network from './Network.svelte';
  import TieDetail from './TieDetail.svelte';
  import TieList from './TieList.svelte';

  const { filter }: { filter: Filter } = $props();
  const choices = tieChoices();
</script>

<!-- Beside the reader there is room for the tie's messages alone. -->
{#if view.document === null || !choices.tie}<TieList {filter} />{/if}
{#if choices.tie}
  <TieDetail {filter} tie={choices.tie} />
{:else}
  {#key choices.by}<Network {filter} />{/key}
{/if}
