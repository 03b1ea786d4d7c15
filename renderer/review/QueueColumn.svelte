<script lang="ts">
  import type { Snippet } from 'svelte';
  import DocumentList from '../reader/DocumentList.svelte';
  import { view } from '../state/view.svelte.ts';
  import Segments from '../ui/Segments.svelte';
  import { MODES, reviewChoices } from './choices.svelte.ts';

  interface Props {
    ids?: Int32Array;
    /** Beside the title. */
    actions?: Snippet;
    children: Snippet;
  }

  const { ids, actions, children }: Props = $props();
  const choices = reviewChoices();

  function switchTo(mode: typeof choices.mode): void {
    if (mode !== choices.mode) view.replace({ document: null });
    choices.mode = mode;
  }
</script>

<div class="queue">
  <header class="stack">
    <div class="row wrap">
      <h1>Review</h1>
      <Segments label="Review for" options={MODES} bind:value={() => choices.mode, switchTo} />
      {@render actions?.()}
    </div>
    {@render children()}
  </header>
  {#if ids?.length}<DocumentList {ids} />{/if}
</div>

<style>
  .queue {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(380px, 36%, 600px);
    border-right: 1px solid var(--line);
    overflow-y: auto;
  }

  /* Every label brings a notice, which must not lie over the text or the keys. */
  @media (width >= 1200px) {
    :global(body:has(.queue) [aria-label='Notices']) {
      left: 88px;
      max-width: 356px;
      translate: none;
    }
  }

  header {
    flex: none;
    gap: 10px;
    padding: 12px 14px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    font-size: 18px;
  }
</style>
