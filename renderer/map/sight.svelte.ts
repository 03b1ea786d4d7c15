import { untrack } from 'svelte';
import type { Box, Projection } from '../../app/protocol/geometry.ts';
import type { MapCluster, MapPerson } from '../../app/protocol/map.ts';
import { titleOf } from '../reader/describe.ts';
import { call } from '../state/bridge.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import type { Atlas, Mask } from './atlas.ts';
import type { Camera } from './camera.svelte.ts';
import { chooseDots, type Dots } from './dots.ts';
import type { SignRequest } from './signs.ts';

const SETTLE_MS = 90;
/** A cluster opens once the map is zoomed this far and its radius is this many pixels. */
const OPEN_ZOOM = 1.7;
const OPEN_RADIUS = 135;
const BRIDGES_ON_OVERVIEW = 8;
const PEOPLE_CLOSE_UP = 24;
/** With no more documents than this in full colour, they get their titles. */
const MOST_TITLES = 70;

/** Where the camera last came to rest. */
interface Rest {
  projection: Projection;
  visible: Box;
  width: number;
  height: number;
  isClose: boolean;
}

export interface Sight {
  readonly rest: Rest;
  readonly dots: Dots;
  readonly people: readonly MapPerson[];
  readonly peopleInView: number;
  readonly titles: NonNullable<SignRequest['documents']>;
  isOpen: (cluster: MapCluster) => boolean;
}

/** What is worth drawing for the camera's place. It waits for the camera to rest, since choosing and drawing are slow. */
export function followSight(
  atlas: Atlas,
  camera: Camera,
  masks: () => { passing?: Mask; stressed?: Mask },
): Sight {
  const restOf = ({ projection, visible, width, height, zoom }: Camera): Rest => ({
    projection,
    visible,
    width,
    height,
    isClose: zoom >= OPEN_ZOOM,
  });
  let rest = $state.raw(restOf(camera));
  $effect(() => {
    const next = restOf(camera);
    const timer = setTimeout(() => (rest = next), untrack(() => rest.width) === 0 ? 0 : SETTLE_MS);
    return () => clearTimeout(timer);
  });

  const dots = $derived(
    chooseDots(atlas.scene.documents, { visible: rest.visible, scale: rest.projection.scale, ...masks() }),
  );
  const found = query([...DOCUMENT_AREAS, 'map'], () =>
    call('map.people', {
      run: atlas.scene.run,
      filter: view.filter,
      within: rest.visible,
      limit: rest.isClose ? PEOPLE_CLOSE_UP : 2 * BRIDGES_ON_OVERVIEW,
    }),
  );
  const people = $derived.by(() => {
    const all = found.value?.people ?? [];
    return rest.isClose ? all : all.filter(({ bridges }) => bridges).slice(0, BRIDGES_ON_OVERVIEW);
  });
  const rows = query(DOCUMENT_AREAS, () => {
    if (!rest.isClose || dots.strong.length > MOST_TITLES) return null;
    return call('documents.rows', { ids: dots.strong.map((row) => atlas.scene.documents.ids[row]) });
  });
  const titles = $derived(
    (rows.value ?? []).map((row) => ({
      ...atlas.pointAt(atlas.rowOf(row.id)),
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
    isOpen: ({ radius }) =>
      camera.zoom >= OPEN_ZOOM &&
      (radius * camera.projection.scale >= OPEN_RADIUS || camera.projection.scale > 20),
  };
}
