<script lang="ts">
  import type { MergeKind, MergeOffer } from '../../app/protocol/merges.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { onStep, undo } from '../state/edits.ts';
  import { describeError } from '../state/problems.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import { shortcutKey } from '../ui/keyboard.ts';
  import OfferEvidence from './OfferEvidence.svelte';

  const { only, onclose }: { only?: MergeKind; onclose: () => void } = $props();
  const PAGE = 100;

  /** Fetched again only when it runs out or after an undo, so that no offer changes under the analyst's fingers. */
  let queue = $state.raw<MergeOffer[]>();
  let skipped = $state.raw<MergeOffer[]>([]);
  let counts = $state.raw({ total: 0, strong: 0 });
  /** The edits made here that can still be undone. */
  let edits = $state(0);
  let status = $state('');
  let error = $state<string>();
  let busy = false;

  const offer = $derived(queue?.at(0));
  const isFirm = $derived((offer?.kind ?? only) === 'owners');
  const idsOf = ({ people }: MergeOffer): number[] => people.map(({ id }) => id);

  async function load(): Promise<void> {
    const { offers, total, strong } = await call('merges.offers', { limit: PAGE + skipped.length, only });
    const keys = new Set(skipped.map((one) => idsOf(one).join()));
    skipped = offers.filter((one) => keys.has(idsOf(one).join()));
    queue = offers.filter((one) => !skipped.includes(one));
    counts = { total: total - skipped.length, strong: strong - skipped.filter((one) => one.strong).length };
  }

  /** A key that is pressed before the next offer shows was not meant for it. */
  async function act(work: () => Promise<void>): Promise<void> {
    if (busy) return;
    busy = true;
    error = undefined;
    try {
      await work();
    } catch (reason) {
      error = describeError(reason);
    }
    busy = false;
  }

  function answer(choice: 'accept' | 'refuse' | 'group' | 'skip'): void {
    const asked = offer;
    if (!asked || (choice === 'group' && !isFirm)) return;
    void act(async () => {
      if (choice === 'skip') skipped = [...skipped, asked];
      else {
        const [parent, subsidiary] = idsOf(asked);
        if (choice === 'group') await call('edit.groupOwners', { owners: [subsidiary], parent });
        else await call(`merges.${choice}`, { people: idsOf(asked) });
        edits++;
      }
      const past = { accept: 'Merged', refuse: 'Kept apart', group: 'Grouped', skip: 'Skipped' }[choice];
      status = `${past}: ${asked.people.map(({ name }) => name).join(' and ')}`;
      counts = { total: counts.total - 1, strong: counts.strong - Number(asked.strong) };
      if (queue && queue.length > 1) queue = queue.slice(1);
      else await load();
    });
  }

  function acceptStrong(): void {
    void act(async () => {
      const { merged } = await call('merges.acceptStrong', { except: skipped.map(idsOf), only });
      if (merged > 0) edits++;
      status = `Accepted ${plural(merged, 'likely merge')}`;
      await load();
    });
  }

  function takeBack(): void {
    if (edits > 0 && !busy) void undo();
  }

  function press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = shortcutKey(event);
    if (key === 'y') answer('accept');
    else if (key === 'n') answer('refuse');
    else if (key === 'g') answer('group');
    else if (key === 's') answer('skip');
    else if (key === 'u') takeBack();
  }

  void act(load);
  $effect(() =>
    onStep((direction, stepping) => {
      void act(async () => {
        const stepped = await stepping;
        if (!stepped) return;
        edits = Math.max(0, edits + (direction === 'undo' ? -1 : 1));
        status = `${direction === 'undo' ? 'Undone' : 'Redone'}: ${stepped.description}`;
        await load();
      });
    }),
  );
</script>

<svelte:window onkeydown={press} />

<Dialog title="Likely merges" width={720} startsOnTitle {onclose}>
  {#if error !== undefined}<Callout tone="error">{error}</Callout>{/if}
  <div class="row wrap">
    <Button kind="primary" disabled={!offer} onclick={() => answer('accept')}>
      One {isFirm ? 'firm' : 'person'} (Y)
    </Button>
    <Button disabled={!offer} onclick={() => answer('refuse')}>Two {isFirm ? 'firms' : 'people'} (N)</Button>
    {#if isFirm}<Button
        disabled={!offer}
        title="The one on the right belongs to the one on the left"
        onclick={() => answer('group')}
      >
        Subsidiary (G)
      </Button>{/if}
    <Button disabled={!offer} onclick={() => answer('skip')}>Skip (S)</Button>
    <Button kind="quiet" disabled={edits === 0} onclick={takeBack}>Undo (U)</Button>
    <span class="grow"></span>
    {#if queue}<span class="muted">{formatNumber(counts.total)} left</span>{/if}
  </div>
  <div class="offer" aria-live="polite">
    {#if offer}
      <OfferEvidence {offer} />
    {:else if queue}
      <p class="muted">
        {skipped.length > 0
          ? 'Only those that you skipped are left, for next time.'
          : `No two ${isFirm ? 'firms' : 'people'} look like one.`}
      </p>
    {:else if error === undefined}
      <p class="muted">Comparing names…</p>
    {/if}
  </div>
  <div class="row small">
    <span class="grow truncate muted" role="status">{status}</span>
    {#if counts.strong > 1}
      <Button small title="Those with much for them and nothing against" onclick={acceptStrong}>
        Accept all {formatNumber(counts.strong)} strong offers
      </Button>
    {/if}
  </div>
</Dialog>

<style>
  /* Of one height, so that the buttons stay where they are. */
  .offer {
    flex: none;
    height: 320px;
    overflow-y: auto;
  }
</style>
