<script lang="ts">
  import { ThumbsDown, ThumbsUp } from 'lucide';
  import Button from '../ui/Button.svelte';
  import type { DraftSearch } from './draft-search.svelte.ts';

  const { draftSearch, id }: { draftSearch: DraftSearch; id: string } = $props();
  const disabled = $derived(draftSearch.text !== draftSearch.answer?.request.draft.text);
  const isRelevant = $derived(draftSearch.marks.relevant.includes(id));
</script>

<div class="row" role="group" aria-label="Mark {id}">
  <Button
    small
    kind={isRelevant ? 'primary' : 'quiet'}
    icon={ThumbsUp}
    label="Relevant"
    {disabled}
    aria-pressed={isRelevant}
    onclick={() => draftSearch.mark(id, isRelevant ? null : 'relevant')}
  />
  <Button
    small
    kind="quiet"
    icon={ThumbsDown}
    label="Not relevant"
    {disabled}
    onclick={() => draftSearch.mark(id, 'irrelevant')}
  />
</div>

<style>
  div {
    grid-area: 1 / 3 / span 2;
    align-self: start;
    gap: 2px;
  }
</style>
