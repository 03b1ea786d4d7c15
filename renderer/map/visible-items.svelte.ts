import { untrack } from 'svelte';
import type { MapPerson } from '../../app/protocol/map.ts';
import { titleOf } from '../reader/describe.ts';
import { call } from '../state/bridge.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import type { SceneIndex, Mask } from './scene-index.ts';
import type { Camera } from './camera.svelte.ts';
import { chooseDots, type Dots } from './dots.ts';
import { type Viewport, visiblePart } from './viewport.ts';
import type { MapLabelRequest } from './labels.ts';

const SETTLE_MS = 90;
const BRIDGES_ON_OVERVIEW = 8;
const PEOPLE_CLOSE_UP = 24;
/** With no more documents than this in full colour, they get their titles. */
const MOST_TITLES = 70;

export interface VisibleItems {
  /** Where the camera last came to rest. */
  readonly rest: Viewport;
  readonly dots: Dots;
  readonly people: readonly MapPerson[];
  readonly peopleInView: number;
  readonly titles: NonNullable<MapLabelRequest['documents']>;
}

/** What is worth drawing for the camera's place. It waits for the camera to rest, since choosing and drawing are slow. */
export function followVisibleItems(
  sceneIndex: SceneIndex,
  camera: Camera,
  masks: () => { passing?: Mask; stressed?: Mask },
): VisibleItems {
  let rest = $state.raw(camera.viewport);
  $effect(() => {
    const next = camera.viewport;
    const timer = setTimeout(() => (rest = next), untrack(() => rest.width) === 0 ? 0 : SETTLE_MS);
    return () => clearTimeout(timer);
  });

  const dots = $derived(
    chooseDots(sceneIndex.scene.documents, {
      visible: visiblePart(rest),
      scale: rest.projection.scale,
      ...masks(),
    }),
  );
  const found = query([...DOCUMENT_AREAS, 'map'], () =>
    call('map.people', {
      run: sceneIndex.scene.run,
      filter: view.filter,
      within: visiblePart(rest),
      limit: rest.isClose ? PEOPLE_CLOSE_UP : 2 * BRIDGES_ON_OVERVIEW,
    }),
  );
  const people = $derived.by(() => {
    const all = found.value?.people ?? [];
    return rest.isClose ? all : all.filter(({ bridged }) => bridged > 0).slice(0, BRIDGES_ON_OVERVIEW);
  });
  const rows = query(DOCUMENT_AREAS, () => {
    if (!rest.isClose || dots.strong.length > MOST_TITLES) return null;
    return call('documents.rows', { ids: dots.strong.map((row) => sceneIndex.scene.documents.ids[row]) });
  });
  const titles = $derived(
    (rows.value ?? []).map((row) => ({
      ...sceneIndex.pointAt(sceneIndex.rowOf(row.id)),
      id: row.id,
      title: titleOf(row),
    })),
  );

  return {
    get rest() {
      return rest;
    },
    get dots() {
      return dots;
    },
    get people() {
      return people;
    },
    get peopleInView() {
      return found.value?.total ?? 0;
    },
    get titles() {
      return titles;
    },
  };
}
