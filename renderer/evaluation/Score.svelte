<script lang="ts">
  const { score, best }: { score: number | null; best: boolean } = $props();
</script>

<td class={['number', { best }]}>
  {score?.toFixed(3)}{#if best}<span class="visually-hidden">, the best</span>{/if}
</td>

<style>
  .best {
    color: var(--accent);
    font-weight: 650;
  }
</style>
