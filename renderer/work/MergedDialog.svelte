<script lang="ts">
  import type { WorkMerge } from '../../app/protocol/work.ts';
  import { describeMerge, groupUnplaced } from '../../app/wording/work.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { plural } from '../ui/format.ts';

  const { merge, onsettle, onclose }: { merge: WorkMerge; onsettle: () => void; onclose: () => void } =
    $props();

  function settle(): void {
    onsettle();
    onclose();
  }
</script>

<Dialog title="Work from {merge.from.join(' and ')}" width={560} startsOnTitle {onclose}>
  <div>
    {#each describeMerge(merge) as line (line)}<p>{line}</p>{/each}
    {#if merge.undoable}<p class="muted">Undo takes back the whole merge.</p>{/if}
  </div>
  {#each groupUnplaced(merge.unplaced) as { heading, ids } (heading)}
    <Callout tone="warning">
      <p>{heading}</p>
      <textarea
        class="small"
        readonly
        aria-label="Which"
        rows={Math.min(ids.length, 5)}
        value={ids.join('\n')}></textarea>
    </Callout>
  {/each}
  {#if merge.conflicts.length > 0}
    <div class="row">
      <Button kind="primary" onclick={settle}>Settle {plural(merge.conflicts.length, 'conflict')}…</Button>
    </div>
  {/if}
</Dialog>

<style>
  textarea {
    width: 100%;
    margin-top: 6px;
  }
</style>
