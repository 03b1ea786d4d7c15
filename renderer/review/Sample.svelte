<script lang="ts">
  import type { SampleView } from '../../app/protocol/review.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';

  const { sample }: { sample: SampleView } = $props();
  const size = $derived(sample.documents.length);
</script>

<div class="row">
  <span class="grow truncate muted" aria-live="polite">
    {formatNumber(size - sample.waiting.length)} of {formatNumber(size)} judged{view.filtered
      ? ', unfiltered'
      : ''}
  </span>
  <Button small aria-pressed={view.document === null} onclick={() => view.read(null)}>
    Recall and precision
  </Button>
</div>
