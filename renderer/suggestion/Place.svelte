<script lang="ts">
  import DraftMap from '../map/DraftMap.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import type { Finding } from './draft-search.svelte.ts';

  const { run, answer }: { run: number; answer: Finding } = $props();
  const placed = query(['corpus', 'words'], async () => ({
    run,
    memberships: await call('suggestions.memberships', { run, draft: answer.request.draft }),
  }));
  const documents = $derived(answer.found.rankings[0].leading.map(({ document }) => document));
</script>

<div>
  <Answer to={placed}>
    {#snippet children(place)}<DraftMap {...place} {documents} />{/snippet}
  </Answer>
</div>
