<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Query } from '../state/query.svelte.ts';
  import Callout from './Callout.svelte';

  const { to, children }: { to: Query<Value>; children: Snippet<[Value]> } = $props();
</script>

{#if to.error !== undefined}
  <Callout tone="error">{to.error}</Callout>
{:else if to.value !== undefined}
  {@render children(to.value)}
{/if}
