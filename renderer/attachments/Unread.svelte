<script lang="ts">
  import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { AttachmentTally } from '../../app/protocol/ledger.ts';
  import { describeUnread } from '../../app/wording/unread.ts';
  import { save } from '../exporting/save.ts';
  import { allOf } from '../search/conditions.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';

  /** `filter` chooses the documents that were counted. */
  const {
    tally,
    filter = { analysis: WHOLE_PROJECT, withSetAside: true, run: undefined },
  }: { tally: AttachmentTally; filter?: Filter } = $props();

  function listUnread(): void {
    const { analysis, ...conditions } = filter;
    const unread = allOf(conditions, { query: 'attachment-outcome:unread' });
    if (analysis === WHOLE_PROJECT) view.openInWholeProject(unread);
    else view.openDocuments(unread);
  }
</script>

<Callout tone={tally.notRead > 0 ? 'warning' : undefined}>
  {describeUnread(tally)}
  <button class="link" onclick={() => save('attachments', 'csv', { filter })}>Save the list</button>
  {#if tally.notRead > 0}
    · <button class="link" onclick={listUnread}>Show where they are</button>
  {/if}
</Callout>
