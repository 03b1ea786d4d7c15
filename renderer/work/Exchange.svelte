<!-- Stands above every screen while conflicts wait, and tells what a merge did. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { plural } from '../ui/format.ts';
  import { WORK_AREAS } from './areas.ts';
  import ConflictsDialog from './ConflictsDialog.svelte';
  import MergedDialog from './MergedDialog.svelte';

  const count = query(WORK_AREAS, () => call('work.countConflicts', {}));
  let isSettling = $state(false);
  onDestroy(() => (dialogs.merged = null));
</script>

{#if count.value}
  <section aria-label="Conflicts">
    <Callout>
      <div class="row">
        <p class="grow">
          {plural(count.value, 'conflict')} with another reviewer’s work. Yours stands until you choose.
        </p>
        <Button small onclick={() => (isSettling = true)}>Settle…</Button>
      </div>
    </Callout>
  </section>
{/if}
{#if dialogs.merged}
  <MergedDialog
    merge={dialogs.merged}
    onsettle={() => (isSettling = true)}
    onclose={() => (dialogs.merged = null)}
  />
{:else if isSettling}
  <ConflictsDialog onclose={() => (isSettling = false)} />
{/if}

<style>
  section {
    flex: none;
    padding: 8px;
    border-bottom: 1px solid var(--line);
  }
  section :global(.callout) {
    align-items: center;
    padding-block: 5px;
  }
</style>
