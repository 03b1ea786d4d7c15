<script lang="ts">
  import type { ConflictSide, SettleRequest, WorkConflict } from '../../app/protocol/work.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { undo } from '../state/edits.ts';
  import { describeError } from '../state/problems.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { capitalise, formatNumber } from '../ui/format.ts';
  import { WORK_AREAS } from './areas.ts';
  import { formatStamp } from './stamp.ts';

  const SHOWN = 50;

  const { onclose }: { onclose: () => void } = $props();
  const listed = query(WORK_AREAS, () => call('work.conflicts', {}));
  const history = query(['history'], () => call('history.get', {}));
  const last = $derived(history.value?.done.at(-1)?.description);
  let problem = $state<string>();

  async function settle(keep: SettleRequest['keep'], chosen: WorkConflict[]): Promise<void> {
    problem = await call('edit.settle', { keep, conflicts: chosen.map(({ conflict }) => conflict) }).then(
      () => undefined,
      describeError,
    );
  }

  function hasTwoNotes({ kind, mine, theirs }: WorkConflict): boolean {
    return kind === 'note' && mine.value !== null && theirs.value !== null;
  }

  function read(document: number): void {
    view.read(document);
    onclose();
  }
</script>

{#snippet side(conflict: WorkConflict, keep: 'mine' | 'theirs', { value, ...stamp }: ConflictSide)}
  <div class="side">
    <p class={['value', { muted: value === null }]}>{value ?? 'Taken away'}</p>
    <div class="row">
      <span class="grow muted small">{formatStamp(stamp)}</span>
      <Button small onclick={() => settle(keep, [conflict])}>Keep {keep}</Button>
    </div>
  </div>
{/snippet}

<Dialog title="Conflicts" width={860} startsOnTitle {onclose}>
  {#if problem}<Callout tone="error">{problem}</Callout>{/if}
  <Answer to={listed}>
    {#snippet children(conflicts)}
      <div class="row">
        <p class="grow muted">
          {conflicts.length > 0
            ? `${formatNumber(conflicts.length)} to settle`
            : 'All settled. Export your work to pass the decisions on.'}{conflicts.length > SHOWN
            ? `; these are the first ${SHOWN}`
            : ''}
        </p>
        {#if last?.startsWith('Settle ')}<Button small kind="quiet" title={last} onclick={undo}>
            Undo
          </Button>{/if}
        {#if conflicts.filter(hasTwoNotes).length > 1}
          <Button small onclick={() => settle('both', conflicts.filter(hasTwoNotes))}>
            Keep both of all notes
          </Button>
        {/if}
        {#if conflicts.length > 1}
          <Button small onclick={() => settle('mine', conflicts)}>Keep all of mine</Button>
          <Button small onclick={() => settle('theirs', conflicts)}>Keep all of theirs</Button>
        {/if}
      </div>
      {#each conflicts.slice(0, SHOWN) as conflict (conflict.conflict)}
        {const { kind, document, mine, theirs } = $derived(conflict)}
        <div class="conflict" role="group" aria-label="{capitalise(kind)} conflict">
          <div class="row heading">
            <strong>{capitalise(kind)}</strong>
            <span class="grow truncate" title={document?.id}>
              {document ? document.title || document.id : ''}
            </span>
            {#if hasTwoNotes(conflict)}
              <Button small onclick={() => settle('both', [conflict])}>Keep both</Button>
            {/if}
            {#if document}<Button small kind="quiet" onclick={() => read(document.row)}>Read it</Button>{/if}
          </div>
          {@render side(conflict, 'mine', mine)}
          {@render side(conflict, 'theirs', theirs)}
        </div>
      {/each}
    {/snippet}
  </Answer>
</Dialog>

<style>
  .conflict {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px 10px;
  }
  .heading {
    grid-column: span 2;
  }
  .side {
    display: grid;
    gap: 6px;
    align-content: space-between;
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--sunken);
  }
  .value {
    max-height: 12em;
    overflow-y: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
