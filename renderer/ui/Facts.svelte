<script lang="ts">
  const { facts }: { facts: [name: string, value: string][] } = $props();
</script>

<dl>
  {#each facts.filter(([, value]) => value !== '') as [name, value], index (index)}
    <dt class="muted">{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 4px 16px;
    overflow-wrap: anywhere;
  }
</style>
