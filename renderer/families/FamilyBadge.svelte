<script lang="ts">
  import type { Family } from '../../app/protocol/families.ts';
  import { describeFamily, describeOrigin } from '../../app/wording/families.ts';
  import { familyTab } from './family-tab.svelte.ts';

  /** The click goes on to the row around it, which opens the document. */
  const { document, family }: { document: number; family: Family } = $props();
</script>

<span
  class={['tag', { inferred: family.inferred }]}
  role="presentation"
  title="{describeOrigin(family)}. Click to see its publications."
  onclick={() => (familyTab.sought = document)}
>
  {describeFamily(family)}
</span>

<style>
  span {
    flex: none;
    max-width: none;
    color: var(--accent);
    cursor: pointer;
  }
  .inferred {
    border-style: dashed;
  }
</style>
