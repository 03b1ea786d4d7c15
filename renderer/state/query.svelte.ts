import { type Area, AREAS } from '../../app/protocol/overview.ts';
import { listen } from './bridge.svelte.ts';
import { describeError } from './problems.ts';
import { view } from './view.svelte.ts';

/** Whatever can change which documents a filter lets through, or how their rows read. */
export const DOCUMENT_AREAS: readonly Area[] = [
  'corpus',
  'people',
  'standings',
  'runs',
  'labels',
  'tags',
  'models',
];

const versions = $state(Object.fromEntries(AREAS.map((area) => [area, 0])) as Record<Area, number>);

listen('changed', ({ areas }) => {
  for (const area of areas) versions[area] += 1;
  // To a view, the open analysis's documents, with their local dates, are the corpus.
  if (areas.includes('analyses') || areas.includes('zone')) versions.corpus += 1;
});

export interface Query<Value> {
  /** The last answer, which stays while the next is on its way. */
  readonly value: Value | undefined;
  readonly error: string | undefined;
  readonly loading: boolean;
}

/**
 * Asks again whenever one of `areas` or the open analysis changes, or any state that `ask` reads before its first await.
 * `ask` returns null while there is nothing to ask. Call it while a component is being set up.
 */
export function query<Value>(areas: readonly Area[], ask: () => Promise<Value> | null): Query<Value> {
  let value = $state.raw<Value>();
  let error = $state<string>();
  let loading = $state(true);
  const version = $derived(areas.reduce((sum, area) => sum + versions[area], 0));

  function settle(answer: Value | undefined, problem?: string): void {
    value = answer;
    error = problem;
    loading = false;
  }

  $effect(() => {
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions -- reading it is what subscribes
    [version, view.analysis];
    let stale = false;
    const asked = ask();
    if (asked === null) settle(undefined);
    else loading = true;
    asked?.then(
      (answer) => {
        if (!stale) settle(answer);
      },
      (reason: unknown) => {
        if (!stale) settle(undefined, describeError(reason));
      },
    );
    return () => {
      stale = true;
    };
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    get loading() {
      return loading;
    },
  };
}
