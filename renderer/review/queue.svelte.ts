import { untrack } from 'svelte';
import type { Filter, Order } from '../../app/protocol/filter.ts';
import { allOf, toClauses } from '../search/conditions.ts';
import { call } from '../state/bridge.svelte.ts';
import { onStep } from '../state/edits.ts';
import { query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { reviewChoices } from './choices.svelte.ts';

export interface Queue {
  readonly isSample: boolean;
  readonly ids: Int32Array | undefined;
  /** What found `ids`. A sample has none. */
  readonly filter: Filter | undefined;
  readonly error: string | undefined;
  /** An undo or redo is about to open another document. */
  readonly isStepping: boolean;
  /** Past its end, no document is open. */
  move: (step: 1 | -1) => void;
}

interface Found {
  ids: Int32Array;
  filter?: Filter;
  /** The first that waits for a label. */
  start: number | undefined;
}

async function findSample(): Promise<Found> {
  const sample = await call('review.sample', {});
  return {
    ids: Int32Array.from(sample?.documents ?? []),
    start: sample?.finished ? undefined : sample?.waiting.at(0),
  };
}

async function findUnlabelled(filter: Filter, order: Order): Promise<Found> {
  // Whoever asks for a label wants to look at it again. Whoever leaves one out still wants what has none.
  const asksForLabel = toClauses(filter)
    .flat()
    .some(({ leaf, negated }) => (negated ? leaf.label === null : leaf.label !== undefined));
  const whole = asksForLabel ? filter : allOf(filter, { label: null });
  const ids = await call(order === 'relevance' ? 'documents.find' : 'review.find', { filter: whole, order });
  return { ids, filter: whole, start: ids.at(0) };
}

/** The documents that are put before the analyst. `hasModel` is undefined until that is known. */
export function followQueue(hasModel: () => boolean | undefined, canValidate: () => boolean): Queue {
  const choices = reviewChoices();
  const isSample = $derived(canValidate() && choices.queue === 'drawn');
  const wanted = $derived(hasModel() && choices.queue === 'likely' ? choices.wanted : undefined);
  /** A new object whenever the analyst asks for another queue. A sample that was filtered would not be random. */
  const asked = $derived({
    queue: choices.queue,
    filter: isSample ? {} : allOf(view.filter, { prediction: wanted }),
  });

  // A label does not take a document out of the queue at once, so that the analyst can go back to it.
  const unlabelled = query(['corpus', 'runs', 'models'], () => {
    if (isSample || hasModel() === undefined) return null;
    const withoutModel = asked.filter.query === undefined ? 'varied' : 'relevance';
    return findUnlabelled(asked.filter, hasModel() ? asked.queue : withoutModel);
  });
  const sampled = query(['corpus', 'models'], () => (isSample ? findSample() : null));
  const found = $derived(isSample ? sampled : unlabelled);

  let ids = $state.raw<Int32Array>();
  let steps = $state(0);
  let shownFor: typeof asked | undefined;
  let position = -1;

  function show({ ids: fresh, start }: Found): void {
    const open = view.document;
    const isFirst = shownFor === undefined;
    const isRefreshed = shownFor === asked;
    shownFor = asked;
    if (isRefreshed && isSample && fresh.join() === ids?.join()) return;
    position = -1;
    // Training ends while the analyst reads, and the next key must still go to what they read.
    if (isRefreshed && !isSample && open !== null) ids = placed(fresh, open, 0);
    else {
      ids = fresh;
      if (!isFirst || open === null) view.replace({ document: start ?? null });
    }
  }

  function move(step: 1 | -1): void {
    const index = ids?.indexOf(view.document ?? -1) ?? -1;
    const next = (index < 0 ? position : index) + step;
    if (ids && next >= 0) view.replace({ document: ids.at(next) ?? null });
  }

  /** Opens the first of the documents whose labels were taken back or given again. */
  function returnTo(labelled: number[]): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is no state
    const changed = new Set(labelled);
    const document = ids?.find((id) => changed.has(id)) ?? labelled[0];
    if (ids && !isSample && !ids.includes(document)) ids = placed(ids, document, Math.max(position, 0));
    view.replace({ document });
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

  $effect(() =>
    onStep((direction, stepping) => {
      steps += 1;
      void stepping.then((stepped) => {
        steps -= 1;
        if (!stepped?.labelled.length || view.screen !== 'review') return;
        returnTo(stepped.labelled);
        if (direction === 'redo' && stepped.labelled.length === 1) move(1);
      });
    }),
  );

  return {
    get isSample() {
      return isSample;
    },
    get ids() {
      return ids;
    },
    get filter() {
      return found.value?.filter;
    },
    get error() {
      return found.error;
    },
    get isStepping() {
      return steps > 0;
    },
    move,
  };
}

/** The queue with `id` at `index`, whether it held it before or not. */
function placed(ids: Int32Array, id: number, index: number): Int32Array {
  return Int32Array.from([...ids].filter((other) => other !== id).toSpliced(index, 0, id));
}
