<script lang="ts">
  import { ListOrdered } from 'lucide';
  import type { ModelView } from '../../app/protocol/prediction.ts';
  import { describeTraining } from '../../app/wording/tag-queue.ts';
  import { reviewChoices } from '../review/choices.svelte.ts';
  import FacetBars from '../search/FacetBars.svelte';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import History from './History.svelte';

  const { model }: { model: ModelView } = $props();
  const tags = $derived(model.tags ?? []);

  function openQueue(): void {
    reviewChoices().startTags(
      tags.map(({ tag }) => tag),
      model.request.query ?? '',
    );
    view.show('review');
  }
</script>

{#each tags as training (training.tag)}<p>{describeTraining(training)}</p>{/each}
<div class="row"><Button icon={ListOrdered} onclick={openQueue}>Review the likeliest</Button></div>
<FacetBars title="Predicted tags" facet="prediction" filter={view.filter} />
<p class="muted small">
  These counts cut the ranking at a fixed place, and do not tell how many need the tag. A random sample in
  Review does.
</p>
<History current={model} />
