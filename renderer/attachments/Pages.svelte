<script lang="ts">
  import type { Attachment } from '../../app/protocol/attachment-views.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import PageTurner from './PageTurner.svelte';

  /** In pixels: sharp at the reader's widest, on a screen of double density. */
  const WIDTH = 1600;

  /** The file's own bytes never reach the window: another process draws each page as a PNG. */
  let { attachment, page = $bindable(0) }: { attachment: Attachment; page?: number } = $props();
  const file = $derived(attachment.file);
  const drawn = query([], () =>
    file === null ? null : call('files.drawPage', { file, page, width: WIDTH }),
  );
  /** It outlasts a page that cannot be drawn, so that the next can be reached. */
  let count = $state(0);
  let source = $state<string>();

  $effect(() => {
    if (!drawn.value) return;
    count = drawn.value.pages;
    const url = URL.createObjectURL(new Blob([new Uint8Array(drawn.value.png)], { type: 'image/png' }));
    source = url;
    return () => URL.revokeObjectURL(url);
  });
</script>

<PageTurner noun="Page" {count} bind:index={page} />
{#if drawn.error !== undefined}
  <Callout tone="error">{drawn.error}</Callout>
{:else if source === undefined}
  <p class="muted">Drawing…</p>
{:else}
  <img src={source} alt="Page {page + 1} of {attachment.name}" aria-busy={drawn.loading} draggable="false" />
{/if}

<style>
  img {
    align-self: flex-start;
    max-width: 100%;
    border: 1px solid var(--line);
    background: white;
  }
  [aria-busy='true'] {
    opacity: 0.5;
  }
</style>
