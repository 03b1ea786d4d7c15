<script lang="ts">
  const { size }: { size: number } = $props();
</script>

<svg width={size} height={size} viewBox="0 0 32 32" aria-hidden="true">
  {#each [0, 60, 120] as angle (angle)}
    <rect x="2" y="10.5" width="28" height="11" rx="5.5" transform="rotate({angle} 16 16)" />
  {/each}
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }
</style>
