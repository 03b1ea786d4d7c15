<script lang="ts">
  import Explorer from './Explorer.svelte';
  import Pending from './Pending.svelte';
  import { requestScene } from './scene.svelte.ts';

  const { run }: { run: number } = $props();
  const request = requestScene(() => run);
</script>

{#if request.scene}
  {#key request.scene}<Explorer scene={request.scene} />{/key}
{:else}
  <Pending {request} />
{/if}
