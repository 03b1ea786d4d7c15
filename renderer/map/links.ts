import type { DocumentView, PersonCount } from '../../app/protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../app/protocol/filter.ts';
import { type Disc, distance, type Point } from '../../app/drawing/geometry.ts';
import type { MapCluster, MapPerson } from '../../app/protocol/map.ts';
import type { Correspondent } from '../../app/protocol/people.ts';
import { project } from '../state/project.svelte.ts';
import { capitalise, formatNumber } from '../ui/format.ts';
import type { SceneIndex, Mask } from './scene-index.ts';

/** Documents for the side panel. The shared filter applies on top of `filter`. */
export interface Listing {
  title: string;
  filter: Filter;
  /** Leaves out documents that the map does not have. */
  mappedOnly?: boolean;
}

/** A line on the map, with the documents behind it. */
export interface Link extends Listing {
  from: Point;
  to: Point;
  /** A tie ends in open ground, and the others at a node. */
  kind: 'plain' | 'tie' | 'cites' | 'cited';
  /** In pixels. */
  width: number;
  /** Of its documents. */
  count: number;
}

/** More lines than this from one node read as a smear. */
const MOST_CITATIONS = 80;
const MOST_TIES = 8;
/** As a share of a person's documents. */
const LEAST_TIE = 0.03;

/** To its people, to what it cites and what cites it, and along its thread or family. */
export function documentLinks(
  sceneIndex: SceneIndex,
  document: DocumentView,
  people: readonly MapPerson[],
): Link[] {
  const here = sceneIndex.placeOf(document.id);
  if (!here) return [];
  const link = (source: number, target: number, kind: Link['kind'], title: string): Link[] => {
    const [from, to] = [sceneIndex.placeOf(source), sceneIndex.placeOf(target)];
    return from && to
      ? [{ from, to, kind, title, width: 2, count: 2, filter: { documents: [source, target] } }]
      : [];
  };
  const group = document.group?.documents ?? [];
  return [
    ...people.map((person): Link => {
      const role = document.participants.find((participant) => participant.person === person.id)?.role ?? '';
      const isSource = !['to', 'cc', 'bcc'].includes(role);
      return {
        from: here,
        to: person,
        kind: 'plain',
        title: `${capitalise(role)}: ${person.name}`,
        width: isSource ? 3.2 : 1.8,
        count: 1,
        filter: { documents: [document.id] },
      };
    }),
    ...document.cites.slice(0, MOST_CITATIONS).flatMap((id) => link(document.id, id, 'cites', 'Citation')),
    ...document.citedBy.slice(0, MOST_CITATIONS).flatMap((id) => link(id, document.id, 'cited', 'Citation')),
    ...group
      .slice(1, MOST_CITATIONS)
      .flatMap((id, index) => link(group[index], id, 'plain', `Next in the ${project.words.group}`)),
  ];
}

/** To their clusters, and to their correspondents or to those who are named with them. */
export function personLinks(
  sceneIndex: SceneIndex,
  person: MapPerson,
  partners: readonly (Correspondent | PersonCount)[],
  people: readonly MapPerson[],
): Link[] {
  const toClusters = person.memberships.slice(0, MOST_TIES).flatMap(({ value, count }): Link[] => {
    const cluster = sceneIndex.cluster(value);
    if (!cluster || count < LEAST_TIE * person.documents || distance(cluster, person) < cluster.radius)
      return [];
    const title = `${person.name} in ${project.clusterName(value)}`;
    const filter = { people: [person.id], clusters: [value] };
    const width = widthOf(count, person.memberships[0].count);
    return [{ from: person, to: inside(cluster, person), kind: 'tie', title, width, count, filter }];
  });
  const toPartners = partners.flatMap((partner): Link[] => {
    const to = people.find((other) => other.id === partner.id);
    if (!to) return [];
    const pair: [number, number] = [person.id, to.id];
    const listing: Listing =
      'sent' in partner
        ? {
            title: `${person.name} wrote ${formatNumber(partner.sent)} to ${to.name}, and got ${formatNumber(partner.received)}`,
            filter: { exchanges: [{ kind: 'corresponded', people: pair }] },
          }
        : { title: `${person.name} with ${to.name}`, filter: { people: pair } };
    return [{ ...listing, from: person, to, kind: 'plain', width: 1.8, count: partner.count }];
  });
  return [...toClusters, ...toPartners];
}

/** To the clusters with which it shares most mixed documents. */
export function clusterLinks(sceneIndex: SceneIndex, cluster: MapCluster, passing: Mask | undefined): Link[] {
  const { ids, second } = sceneIndex.scene.documents;
  const shared = new Map(sceneIndex.scene.clusters.map(({ id }) => [id, [] as number[]]));
  for (let row = 0; row < sceneIndex.size; row++) {
    if (second[row] === UNASSIGNED || passing?.[row] === 0) continue;
    const own = sceneIndex.clusterAt(row);
    if (own === cluster.id) shared.get(second[row])?.push(ids[row]);
    else if (second[row] === cluster.id) shared.get(own)?.push(ids[row]);
  }
  const ties = sceneIndex.scene.clusters
    .map((other) => ({ other, documents: Int32Array.from(shared.get(other.id) ?? []) }))
    .filter(({ documents }) => documents.length > 1)
    .sort((first, next) => next.documents.length - first.documents.length)
    .slice(0, MOST_TIES / 2);
  return ties.map(({ other, documents }) => ({
    from: inside(cluster, other),
    to: inside(other, cluster),
    kind: 'tie',
    title: `Between “${project.clusterName(cluster.id)}” and “${project.clusterName(other.id)}”`,
    width: widthOf(documents.length, ties[0].documents.length),
    count: documents.length,
    filter: { documents },
  }));
}

function widthOf(count: number, largest: number): number {
  return 2 + (2.5 * count) / largest;
}

/** Just within a disc, on the side of `other`, where a line stays clear of the name. */
function inside(disc: Disc, other: Point): Point {
  const share = (0.75 * disc.radius) / distance(disc, other);
  return { x: disc.x + (other.x - disc.x) * share, y: disc.y + (other.y - disc.y) * share };
}
