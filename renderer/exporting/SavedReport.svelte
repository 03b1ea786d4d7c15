<script lang="ts">
  import { FileX } from 'lucide';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Report from './Report.svelte';

  const { run, scope }: { run: RunView; scope: Filter } = $props();
  const id = $derived(run.id);
  const saved = query([], () => call('report.choices', { run: id }));
</script>

<!-- No report is offered until it is known what the analyst left out of it. -->
{#if saved.value}
  <Report {run} {scope} saved={saved.value} />
{:else if saved.error}
  <Empty icon={FileX} title="The report cannot be made" text={saved.error} />
{/if}
