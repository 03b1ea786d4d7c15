<script lang="ts">
  import type { Validation } from '../../app/protocol/review.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber } from '../ui/format.ts';

  const { validation }: { validation: Validation } = $props();
</script>

<div class="row">
  <span class="grow truncate muted" aria-live="polite">
    {formatNumber(validation.reviewed)} of {formatNumber(validation.size)} reviewed{view.filtered
      ? ', unfiltered'
      : ''}
  </span>
  <Button small aria-pressed={view.document === null} onclick={() => view.read(null)}>
    Recall and precision
  </Button>
</div>
