<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Unread from './Unread.svelte';

  // A search that finds nothing proves nothing about the files that it could not look into.
  const tally = query(DOCUMENT_AREAS, () => call('ledger.attachments', { filter: {} }));
</script>

{#if tally.value?.notRead}
  <div class="line"><div><Unread tally={tally.value} filter={{}} /></div></div>
{/if}

<style>
  .line {
    width: 100%;
    margin-top: 12px;
  }
  .line > div {
    max-width: 560px;
    margin: auto;
    text-align: start;
  }
</style>
