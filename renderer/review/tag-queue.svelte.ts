import { untrack } from 'svelte';
import type { TagQueue } from '../../app/protocol/tag-queue.ts';
import { skipsContained } from '../../app/requests/filter.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { edit, onStep } from '../state/edits.ts';
import { query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { reviewChoices } from './choices.svelte.ts';

/** How many are listed after the open document, and before it. */
const LISTED = { ahead: 200, passed: 3 };

export interface DecisionQueue {
  readonly ids: Int32Array | undefined;
  /** Undefined for the random sample. */
  readonly ranking?: TagQueue | undefined;
  readonly error: string | undefined;
  /** Another document is about to open, so a key must wait. */
  readonly isBusy: boolean;
  answer: (document: number, yes: string[], no: string[]) => Promise<void>;
  /** The sample has none, since nothing in it may be passed over. */
  move?: (step: 1 | -1) => void;
  /** Opens the next that waits. */
  resume: () => void;
}

/** Calls `returned` after an undo or redo of a decision. Tells whether one is under way. */
function followSteps(returned: (document: number, direction: 'undo' | 'redo') => void): () => boolean {
  let steps = $state(0);
  $effect(() =>
    onStep((direction, stepping) => {
      steps += 1;
      void stepping.then((stepped) => {
        steps -= 1;
        if (stepped?.decided.length === 1 && view.screen === 'review')
          returned(stepped.decided[0], direction);
      });
    }),
  );
  return () => steps > 0;
}

/** A new ranking changes only what comes after the open document, so a key always goes to what was read. */
export function followRanking(isOn: () => boolean): DecisionQueue {
  const choices = reviewChoices();
  const asked = $derived(isOn() && { tags: choices.tags, query: choices.query, filter: view.filter });
  /** Answered or skipped, in that order. */
  let passed = $state.raw<number[]>([]);
  const prepared = query(['corpus', 'words', 'people'], async () => {
    if (!(await call('queue.isPrepared', {}))) await runJob('prepareQueue', {});
    return true;
  });
  const ranked = query(['tags', 'labels', 'models'], () => {
    const request = asked;
    if (!request || prepared.loading || !prepared.value) return null;
    const limit = LISTED.ahead + untrack(() => passed.length);
    return call('queue.next', { ...request, limit }).then((ranking) => ({ request, ranking }));
  });
  let ahead = $state.raw<number[]>();
  let shownFor: typeof asked = false;
  const ids = $derived(ahead && Int32Array.from([...passed.slice(-LISTED.passed), ...ahead]));
  const resume = (): void => view.replace({ document: ahead?.at(0) ?? null });

  function show({ request, ranking }: NonNullable<typeof ranked.value>): void {
    const isNew = shownFor !== request;
    shownFor = request;
    if (isNew) passed = [];
    const open = isNew ? [] : (ahead?.filter((id) => id === view.document) ?? []);
    const fresh = [...ranking.documents].filter((id) => !passed.includes(id) && !open.includes(id));
    ahead = [...open, ...fresh];
    if (isNew) resume();
  }

  function pass(document: number): void {
    ahead = ahead?.filter((id) => id !== document);
    if (!passed.includes(document)) passed = [...passed, document];
    resume();
  }

  function returnTo(document: number): void {
    passed = passed.filter((id) => id !== document);
    ahead = [document, ...(ahead ?? []).filter((id) => id !== document)];
    resume();
  }

  $effect(() => {
    const answer = ranked.value;
    untrack(() => (answer ? show(answer) : (ahead = undefined)));
  });
  const isStepping = followSteps((document, direction) => {
    if (isOn()) (direction === 'undo' ? returnTo : pass)(document);
  });

  return {
    get ids() {
      return ids;
    },
    get ranking() {
      return ranked.value?.ranking;
    },
    get error() {
      return prepared.error ?? ranked.error;
    },
    get isBusy() {
      return isStepping() || ranked.value?.request !== asked;
    },
    async answer(document, yes, no) {
      const saving = edit('edit.decide', { documents: [document], yes, no });
      pass(document);
      if (!(await saving) && view.screen === 'review') returnTo(document);
    },
    move(step) {
      const open = view.document ?? -1;
      const index = ids?.indexOf(open) ?? -1;
      if (step === 1 && open === ahead?.at(0)) pass(open);
      else if (index < 0) resume();
      else if (index + step >= 0) view.replace({ document: ids?.at(index + step) ?? null });
    },
    resume,
  };
}

/** One document at a time. It stays until it is answered here, even if it is tagged in the reader meanwhile. */
export function followSample(isOn: () => boolean): DecisionQueue {
  const choices = reviewChoices();
  const skipContained = $derived(skipsContained(view.filter));
  let turn = $state(0);
  let isSaving = $state(false);
  const drawn = query(['corpus'], () => {
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions -- reading it is what subscribes
    turn;
    return isOn() ? call('queue.draw', { tags: choices.tags, limit: 1, skipContained }) : null;
  });
  const resume = (): void => view.replace({ document: drawn.value?.at(0) ?? null });

  $effect(() => {
    if (drawn.value) untrack(resume);
  });
  const isStepping = followSteps(() => (turn += 1));

  return {
    get ids() {
      return drawn.value;
    },
    get error() {
      return drawn.error;
    },
    get isBusy() {
      return isSaving || isStepping() || drawn.loading;
    },
    async answer(document, yes, no) {
      // Another, such as an earlier message of its thread, is an ordinary decision.
      const sample = document === drawn.value?.at(0);
      isSaving = true;
      await edit('edit.decide', { documents: [document], yes, no, sample, skipContained });
      isSaving = false;
      if (sample) turn += 1;
      else resume();
    },
    resume,
  };
}
