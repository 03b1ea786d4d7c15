<script lang="ts">
  import { Funnel } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import Button from '../ui/Button.svelte';

  /** `name` is proposed for the analysis. By default the filter's values are. */
  const { filter, name, small = false }: { filter: Filter; name?: string; small?: boolean } = $props();
</script>

<Button
  {small}
  icon={Funnel}
  title="Make an analysis of these alone, with its own clusters and map"
  onclick={() => (dialogs.analysis = { filter, name })}
>
  Cluster these…
</Button>
