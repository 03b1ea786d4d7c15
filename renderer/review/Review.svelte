<script lang="ts">
  import { reviewChoices } from './choices.svelte.ts';
  import LabelReview from './LabelReview.svelte';
  import TagReview from './TagReview.svelte';
  import TagStart from './TagStart.svelte';

  const choices = $derived(reviewChoices());
</script>

{#key choices}
  {#if choices.mode === 'labels'}
    <LabelReview />
  {:else if choices.isChoosingTags}
    <TagStart />
  {:else}
    <TagReview />
  {/if}
{/key}
