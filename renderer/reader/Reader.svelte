<script lang="ts">
  const { id }: { id: number } = $props();
</script>

<p>{id}</p>
