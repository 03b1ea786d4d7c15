import { untrack } from 'svelte';
import type { Filter } from '../../app/protocol/filter.ts';
import { type Box, boundsOf, type Point } from '../../app/drawing/geometry.ts';
import type { MapPerson } from '../../app/protocol/map.ts';
import { allOf } from '../search/conditions.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';
import type { SceneIndex, Mask } from './scene-index.ts';
import type { Camera } from './camera.svelte.ts';
import { clusterLinks, documentLinks, type Link, type Listing, personLinks } from './links.ts';
import type { Target } from './labels.ts';
import { findUnfold, NOTHING_FOLDED, type Unfold } from '../families/folded.ts';

const MOST_PEOPLE = 60;
const MOST_PARTNERS = 6;

/** One node with what it is linked to. */
export interface Neighbourhood {
  links: Link[];
  people: MapPerson[];
  documents?: number[];
  /** A message and its people, who are one edge of the hypergraph. */
  hyperedge?: Point[];
  /** How many of its links are not drawn. */
  hidden?: number;
}

export interface Focus {
  readonly listing: Listing | undefined;
  /** Whether the listing is that of the cluster, the topic or the person in view, and not a part picked on the map. */
  readonly listsNode: boolean;
  /** The listing's documents that pass the shared filter. */
  readonly listed: Int32Array | undefined;
  readonly unfold: Unfold;
  readonly person: MapPerson | undefined;
  /** The document, or else the person, or else the cluster in view. */
  readonly node: Target | undefined;
  readonly neighbourhood: Neighbourhood;
  readonly stressed: Mask | undefined;
  readonly error: string | undefined;
  /** Once all of it is known, brings what is chosen and its neighbours into view. */
  zoom: () => void;
  list: (listing: Listing) => void;
  /** With no target, lets go of everything. */
  choose: (target: Target | undefined) => void;
  closeList: () => void;
  /** Closes what was opened last. */
  stepBack: () => void;
}

function inOrder(people: MapPerson[], ids: number[]): MapPerson[] {
  return people.toSorted((first, second) => ids.indexOf(first.id) - ids.indexOf(second.id));
}

function distinct(ids: number[]): number[] {
  return [...new Set(ids)];
}

/** So that a family is represented by a publication that has a dot. */
export function onMap({ scene: { run, clusters } }: SceneIndex, filter: Filter): Filter {
  return { ...filter, all: [...(filter.all ?? []), { run, clusters: clusters.map(({ id }) => id) }] };
}

/** What the analyst is looking at. Nodes are kept in the shared view, so that Back and other screens know them. */
export function followFocus(sceneIndex: SceneIndex, camera: Camera, passing: () => Mask | undefined): Focus {
  const { run } = sceneIndex.scene;
  const areas = [...DOCUMENT_AREAS, 'map'] as const;
  const nodeKey = $derived(`${view.cluster ?? ''}/${view.topic ?? ''}/${view.person ?? ''}`);
  let picked = $state.raw<{ listing: Listing; nodeKey: string }>();

  const aroundDocument = query(areas, () =>
    view.document === null ? null : findAroundDocument(view.document),
  );
  const aroundPerson = query(areas, () =>
    view.person === null ? null : findAroundPerson(view.person, view.filter),
  );
  const person = $derived(aroundPerson.value?.people.find(({ id }) => id === view.person));
  const cluster = $derived(view.person === null ? sceneIndex.cluster(view.cluster) : undefined);
  const aroundCluster = $derived({
    links: cluster ? clusterLinks(sceneIndex, cluster, passing()) : [],
    people: [],
  });
  const neighbourhood: Neighbourhood = $derived(aroundDocument.value ?? aroundPerson.value ?? aroundCluster);

  const node = $derived.by((): Target | undefined => {
    if (view.document !== null) return { kind: 'document', id: view.document };
    if (person) return { kind: 'person', person };
    return cluster && { kind: 'cluster', id: cluster.id };
  });

  const part = $derived(picked?.nodeKey === nodeKey ? picked.listing : undefined);
  // As text, these outlast a new fetch of the run, as at every letter of a note, and so does the listing.
  const topicName = $derived(view.topic === null ? '' : project.topicName(view.topic));
  const clusterName = $derived(cluster ? project.clusterName(cluster.id) : '');
  const listing = $derived.by((): Listing | undefined => {
    if (part) return part;
    if (person) return { title: person.name, filter: { people: [person.id] } };
    if (view.topic !== null) return { title: topicName, filter: { topic: view.topic } };
    return cluster && { title: clusterName, filter: { clusters: [cluster.id] } };
  });
  const found = query(DOCUMENT_AREAS, () => {
    if (!listing) return null;
    const order = person ? 'newest' : 'typical';
    const source = part ?? nodeKey;
    // A family is folded anew, since the publication that is its dot may lie outside the listing.
    const folds = project.unit === 'family';
    const own = { ...listing.filter, run };
    const filter = folds ? onMap(sceneIndex, { ...own, all: [...(own.all ?? []), view.filter] }) : own;
    return Promise.all([
      call('documents.find', { filter: project.inUnit(filter), order }),
      findUnfold(filter),
    ]).then(([ids, unfold]) => ({ source, ids, unfold, folds }));
  });
  const listed = $derived.by(() => {
    const mask = passing();
    const ids = found.value?.ids;
    if (found.value?.folds) return ids;
    if (mask) return ids?.filter((id) => mask[sceneIndex.rowOf(id)] === 1);
    return part?.mappedOnly ? ids?.filter((id) => sceneIndex.rowOf(id) >= 0) : ids;
  });
  const stressedIds = $derived(neighbourhood.documents ?? listed);
  const stressed = $derived(stressedIds && sceneIndex.maskOf(stressedIds));

  let isZoomDue = $state(false);
  $effect(() => {
    if (!isZoomDue || found.loading || aroundDocument.loading || aroundPerson.loading) return;
    isZoomDue = false;
    const box = extent();
    if (box) untrack(() => camera.show(box));
  });

  async function findAroundDocument(id: number): Promise<Neighbourhood> {
    const document = await call('documents.get', { id });
    const among = distinct(document.participants.map((participant) => participant.person));
    const { people: placed } = await call('map.people', {
      run,
      among: among.slice(0, MOST_PEOPLE),
      limit: MOST_PEOPLE,
    });
    const people = inOrder(placed, among);
    const links = documentLinks(sceneIndex, document, people);
    const others = [
      ...document.cites,
      ...document.citedBy,
      ...(document.group?.documents ?? []).filter((other) => other !== id),
    ];
    const here = sceneIndex.placeOf(id);
    return {
      links,
      people,
      documents: [id, ...others],
      hyperedge: here && document.kind === 'mail' && people.length > 0 ? [here, ...people] : undefined,
      hidden: among.length + others.length - links.length,
    };
  }

  async function findAroundPerson(id: number, filter: Filter): Promise<Neighbourhood> {
    const partners =
      project.kind === 'mail'
        ? (await call('people.contacts', { id, filter })).correspondents.slice(0, MOST_PARTNERS)
        : await call('documents.people', {
            filter: allOf(filter, { people: [id] }),
            limit: MOST_PARTNERS,
          });
    const among = [id, ...partners.map((partner) => partner.id)];
    const people = inOrder((await call('map.people', { run, filter, among })).people, among);
    const centre = people.find((other) => other.id === id);
    return { links: centre ? personLinks(sceneIndex, centre, partners, people) : [], people };
  }

  function extent(): Box | undefined {
    if (cluster && !part && view.document === null) return boundsOf([cluster]);
    const places = Array.from(stressedIds ?? [], (id) => sceneIndex.placeOf(id) ?? []).flat();
    const shapes = part && view.document === null ? places : [...places, ...neighbourhood.people];
    return shapes.length > 0 ? boundsOf(shapes) : undefined;
  }

  function list(chosen: Listing): void {
    picked = { listing: chosen, nodeKey };
    // A link of the open document keeps it open, and so stays on the map.
    if (!aroundDocument.value?.links.some((link) => link === chosen)) view.read(null);
  }

  function choose(target: Target | undefined): void {
    if (target?.kind === 'link') list(target.link);
    else if (target?.kind === 'subcluster') {
      const { cluster: id, topic, keywords } = sceneIndex.scene.subclusters[target.index];
      if (topic !== undefined) {
        select({ topic: sceneIndex.matterOf(target)?.id ?? topic });
        return;
      }
      const documents = sceneIndex.idsWhere(
        (row) => sceneIndex.scene.documents.subcluster[row] === target.index,
      );
      select({ cluster: id });
      list({ title: keywords.join(', '), filter: { documents } });
    } else if (target?.kind === 'person') select({ person: target.person.id });
    else select(target ? { [target.kind]: target.id } : {});
  }

  function closeList(): void {
    if (part) picked = undefined;
    else select({});
  }

  function select(node: { cluster?: number; topic?: number; person?: number; document?: number }): void {
    picked = undefined;
    view.go({ cluster: null, person: null, document: null, ...node });
  }

  return {
    get listing() {
      return listing;
    },
    get listsNode() {
      return !part;
    },
    get listed() {
      return found.value?.source === (part ?? nodeKey) ? listed : undefined;
    },
    get unfold() {
      return found.value?.unfold ?? NOTHING_FOLDED;
    },
    get person() {
      return person;
    },
    get neighbourhood() {
      return neighbourhood;
    },
    get stressed() {
      return stressed;
    },
    get error() {
      return found.error ?? aroundPerson.error;
    },
    get node() {
      return node;
    },
    zoom: () => (isZoomDue = true),
    list,
    choose,
    closeList,
    stepBack: () => (view.document === null ? closeList() : view.read(null)),
  };
}
