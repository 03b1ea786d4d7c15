<script lang="ts">
  import { Highlighter, Map as MapIcon, StickyNote, X } from 'lucide';
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import LabelMenu from '../documents/LabelMenu.svelte';
  import ReaderFindings from '../findings/ReaderFindings.svelte';
  import { showOnMap } from '../map/show.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import TagMenu from '../tags/TagMenu.svelte';
  import TagsAndNote from '../tags/TagsAndNote.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import { isPlainKey, shortcutKey } from '../ui/keyboard.ts';
  import { describePrediction } from './describe.ts';
  import Heading from './Heading.svelte';
  import ReaderTabs from './ReaderTabs.svelte';
  import DocumentClusters from './DocumentClusters.svelte';
  import NewMark from '../placing/NewMark.svelte';

  /** Fills a flex row or column of known height. */
  const { id, closable = true }: { id: number; closable?: boolean } = $props();
  const found = query(DOCUMENT_AREAS, () => call('documents.get', { id, query: view.filter.query }));
  const shown = $derived(found.value?.id);
  let tagsAndNote = $state<TagsAndNote>();
  let findings = $state<ReaderFindings>();
  let scroller = $state<HTMLElement>();

  $effect.pre(() => {
    if (shown !== undefined) scroller?.scrollTo(0, 0);
  });

  /** What is on screen, which lags behind `id`. */
  export function shownDocument(): DocumentView | undefined {
    return found.value;
  }

  export function turnPage(pages: number): void {
    scroller?.scrollBy(0, 0.85 * pages * scroller.clientHeight);
  }

  function press(event: KeyboardEvent): void {
    const key = shortcutKey(event);
    if (!['w', 'f'].includes(key) || !isPlainKey(event) || shown !== id) return;
    event.preventDefault();
    if (key === 'w') tagsAndNote?.writeNote();
    else findings?.addFinding();
  }
</script>

<svelte:window onkeydown={press} />

<article aria-label="Reader">
  <header class="row">
    <div class="row wrap grow">
      {#if found.value}
        {const { cluster, label, prediction } = $derived(found.value)}
        <LabelMenu documents={[found.value.id]} current={label} />
        <TagMenu row={found.value} isCurrent={shown === id} />
        <Button small icon={StickyNote} title="Write a note (W)" onclick={() => tagsAndNote?.writeNote()}>
          Note
        </Button>
        <Button
          small
          icon={Highlighter}
          title="Make a finding of the selected passage (F)"
          onclick={() => findings?.addFinding()}
        >
          Finding
        </Button>
        {#if prediction !== null && !predictionMask.on}
          <span class="muted small truncate">Predicted: {describePrediction(found.value)}</span>
        {/if}
        {#if cluster !== null}
          <DocumentClusters id={found.value.id} {cluster} />
        {/if}
        {#if found.value.isNew}<NewMark />{/if}
      {/if}
    </div>
    {#if view.screen !== 'map' && typeof found.value?.cluster === 'number'}
      <Button
        small
        kind="quiet"
        icon={MapIcon}
        label="Show it on the map"
        onclick={() => showOnMap({ document: id })}
      />
    {/if}
    {#if closable}<Button
        small
        kind="quiet"
        icon={X}
        label="Close the reader"
        onclick={() => view.read(null)}
      />{/if}
  </header>
  <div class="scroller" bind:this={scroller}>
    <div class="stack">
      <Answer to={found}>
        {#snippet children(document)}
          {#key document.id}<TagsAndNote
              bind:this={tagsAndNote}
              id={document.id}
              tags={document.tags}
            />{/key}
          <Heading {document} />
          <ReaderFindings bind:this={findings} {document} />
          <ReaderTabs {document} />
        {/snippet}
      </Answer>
    </div>
  </div>
</article>

<style>
  article {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    background: var(--surface);
    container-type: inline-size;
  }
  header {
    flex: none;
    gap: 10px;
    min-height: 50px;
    padding: 6px 12px 6px clamp(16px, 4.5cqi, 32px);
    border-bottom: 1px solid var(--line);
  }
  header div {
    gap: 4px 10px;
  }
  header div > :global(button) {
    max-width: 100%;
  }
  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }
  .stack {
    gap: 14px;
    max-width: 860px;
    min-height: 100%;
    padding: 18px clamp(16px, 4.5cqi, 32px) 28px;
  }
</style>
