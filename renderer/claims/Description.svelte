<script lang="ts">
  import Highlighted from '../ui/Highlighted.svelte';
  import { scrollTo, sought } from './sought.svelte.ts';

  const { document, text }: { document: number; text: string } = $props();
  const paragraphs = $derived(text.split('\n').filter((paragraph) => paragraph.trim() !== ''));
  const first = $derived(
    paragraphs.findIndex((paragraph) => sought.spanIn(document, 'description', paragraph)),
  );
</script>

{#each paragraphs as paragraph, at (at)}
  {const span = $derived(at === first ? sought.spanIn(document, 'description', paragraph) : undefined)}
  <p dir="auto" {@attach scrollTo(span)}><Highlighted text={paragraph} matches={span ? [span] : []} /></p>
{/each}

<style>
  p {
    font: 15px/1.58 var(--serif);
    overflow-wrap: anywhere;
    /* A description may run to hundreds of pages. */
    content-visibility: auto;
    contain-intrinsic-block-size: auto 120px;
  }
</style>
