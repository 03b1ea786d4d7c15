<script lang="ts">
  import Bars from '../ui/Bars.svelte';
  import Section from '../ui/Section.svelte';
  import type { Bar } from '../ui/types.ts';

  const FIRST = 8;

  const {
    title,
    hint,
    bars,
    most = 50,
  }: { title: string; hint?: string; bars: Bar[]; most?: number } = $props();
  let expanded = $state(false);
</script>

{#if bars.length > 0}
  <Section {title} {hint}>
    {#snippet actions()}
      {#if bars.length > FIRST}
        <button class="link small" aria-expanded={expanded} onclick={() => (expanded = !expanded)}>
          {expanded ? 'Fewer' : 'More'}
        </button>
      {/if}
    {/snippet}
    <Bars label={title} bars={bars.slice(0, expanded ? most : FIRST)} />
  </Section>
{/if}
