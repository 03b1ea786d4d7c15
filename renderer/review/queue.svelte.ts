import { untrack } from 'svelte';
import type { Filter, Order } from '../../app/protocol/filter.ts';
import { call } from '../state/bridge.svelte.ts';
import { query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { reviewChoices } from './choices.svelte.ts';

export interface Queue {
  readonly isSample: boolean;
  readonly ids: Int32Array | undefined;
  readonly error: string | undefined;
  /** Past its end, no document is open. */
  move: (step: 1 | -1) => void;
}

interface Found {
  ids: Int32Array;
  /** The first that has no label. */
  start: number | undefined;
}

async function findSample(): Promise<Found> {
  const [ids, open] = await Promise.all([
    call('documents.find', { filter: { sample: true }, order: 'drawn' }),
    call('documents.find', { filter: { sample: true, label: null }, order: 'drawn' }),
  ]);
  return { ids, start: open.at(0) };
}

async function findUnlabelled(filter: Filter, order: Order): Promise<Found> {
  const ids = await call('documents.find', { filter: { label: null, ...filter }, order });
  return { ids, start: ids.at(0) };
}

/** The documents that are put before the analyst. `hasModel` is undefined until that is known. */
export function followQueue(hasModel: () => boolean | undefined): Queue {
  const choices = reviewChoices();
  const isSample = $derived(hasModel() === true && choices.queue === 'drawn');
  const wanted = $derived(hasModel() && choices.queue === 'likely' ? choices.wanted : undefined);
  /** A new object whenever the analyst asks for another queue. A sample that was filtered would not be random. */
  const asked = $derived({
    queue: choices.queue,
    filter: isSample ? {} : { ...view.filter, ...(wanted !== undefined && { prediction: wanted }) },
  });

  // A label does not take a document out of the queue at once, so that the analyst can go back to it.
  const unlabelled = query(['corpus', 'runs', 'models'], () => {
    if (isSample || hasModel() === undefined) return null;
    const withoutModel = asked.filter.query === undefined ? 'varied' : 'relevance';
    return findUnlabelled(asked.filter, hasModel() ? asked.queue : withoutModel);
  });
  const sampled = query(['corpus', 'labels'], () => (isSample ? findSample() : null));
  const found = $derived(isSample ? sampled : unlabelled);

  let ids = $state.raw<Int32Array>();
  let shownFor: typeof asked | undefined;
  let position = -1;

  function show({ ids: fresh, start }: Found): void {
    const open = view.document;
    const isSameQueue = (shownFor ?? asked) === asked;
    const isRetrained = shownFor === asked && !isSample;
    // An answer from before the last label must not reopen a sample that is finished.
    const isSameSample = shownFor === asked && isSample && fresh.join() === ids?.join();
    shownFor = asked;
    const stays = isSameQueue && (open === null ? isSameSample : fresh.includes(open));
    // Training ends while the analyst reads, and the next key must still go to what they read.
    ids = stays && isRetrained && open !== null ? openFirst(fresh, open) : fresh;
    if (!stays) view.replace({ document: start ?? null });
  }

  $effect(() => {
    const answer = found.value;
    if (answer) untrack(() => show(answer));
  });

  // A document outside the queue, such as another of the thread, leaves the place in it as it was.
  $effect(() => {
    const index = ids?.indexOf(view.document ?? -1) ?? -1;
    if (index >= 0) position = index;
  });

  return {
    get isSample() {
      return isSample;
    },
    get ids() {
      return ids;
    },
    get error() {
      return found.error;
    },
    move(step) {
      if (!ids || position + step < 0) return;
      view.replace({ document: ids.at(position + step) ?? null });
    },
  };
}

function openFirst(ids: Int32Array, open: number): Int32Array {
  const reordered = ids.slice().copyWithin(1, 0, ids.indexOf(open));
  reordered[0] = open;
  return reordered;
}
