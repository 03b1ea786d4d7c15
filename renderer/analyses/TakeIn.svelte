<script lang="ts">
  import { Plus } from 'lucide';
  import type { AnalysisView } from '../../app/protocol/analyses.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';

  const { analysis }: { analysis: AnalysisView } = $props();
  const id = $derived(analysis.id);
  const newer = query(DOCUMENT_AREAS, () => call('analyses.newer', { id }));
</script>

{#if newer.value}
  <Button
    small
    kind="primary"
    icon={Plus}
    title="Later imports hold {project.count(newer.value)} that would have been chosen for this analysis"
    onclick={() => edit('analyses.takeIn', { id })}
  >
    Take in {formatNumber(newer.value)} imported since
  </Button>
{/if}
