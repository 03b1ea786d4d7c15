import { messageOf } from '../../app/protocol/errors.ts';
import type { MapScene } from '../../app/protocol/map.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { query } from '../state/query.svelte.ts';
import { project } from '../state/project.svelte.ts';

export interface SceneRequest {
  readonly scene: MapScene | undefined;
  readonly error: string | undefined;
  retry: () => void;
}

/** Fetches a run's map, and has it laid out first where that is due. Call it while a component is being set up. */
export function requestScene(runOf: () => number): SceneRequest {
  const run = $derived(runOf());
  let rounds = $state(0);
  let failure = $state<{ run: number; message: string }>();
  let underWay = false;

  const status = query(['corpus', 'people', 'map', 'runs'], async () => {
    const asked = { run, rounds };
    return { ...asked, state: await call('map.state', { run }) };
  });
  const state = $derived(status.value?.run === run ? status.value.state : undefined);
  const drawable = $derived(state === 'ready' || state === 'stale');
  // Only new documents, coming or going, change a map that has been drawn.
  const newDocuments = $derived(JSON.stringify(project.run?.new));
  const scene = query([], () => {
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions -- reading it is what subscribes
    newDocuments;
    return drawable ? call('map.scene', { run }) : null;
  });

  async function layOut(due: number): Promise<void> {
    underWay = true;
    await runJob('layout', { run: due }).catch((error: unknown) => {
      failure = { run: due, message: messageOf(error) };
    });
    underWay = false;
    rounds += 1;
  }

  $effect(() => {
    const isDue = status.value?.rounds === rounds && state !== undefined && state !== 'ready';
    if (isDue && !underWay && failure?.run !== run) void layOut(run);
  });

  return {
    get scene() {
      return scene.value?.run === run ? scene.value : undefined;
    },
    get error() {
      return failure?.run === run ? failure.message : (status.error ?? scene.error);
    },
    retry() {
      failure = undefined;
      rounds += 1;
    },
  };
}
