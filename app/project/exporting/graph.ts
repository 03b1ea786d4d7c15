import type { Owner } from '../../export/gate.ts';
import type { Graph, GraphEdge, GraphNode } from '../../export/graph.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import type { Point } from '../../drawing/geometry.ts';
import { clusterColour } from '../../drawing/palette.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { citationsAmong } from '../../store/documents/citations.ts';
import { readParticipants } from '../../store/documents/documents.ts';
import { loadPlacedPeople } from '../../store/map/map.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { JobContext } from '../context.ts';
import { ensureLayout } from '../map/layout.ts';
import { peopleOf } from '../people/handlers.ts';
import { findDocuments } from '../search/selection.ts';
import { clusterNames } from './clusters.ts';
import { dateOf, eachDocument, type Exporting, watched } from './scope.ts';
import { loadScene } from '../map/scene.ts';

/** Gephi's nodes are about this wide, and the map's documents about 1 apart. */
const SPREAD = 20;
const PERSON_COLOUR = '#1b2028';

function positionsOf(placed?: { ids: Int32Array; x: Float32Array; y: Float32Array }): Map<number, Point> {
  if (!placed) return new Map();
  return new Map(
    Array.from(placed.ids, (id, row) => [
      id,
      { x: Math.round(placed.x[row] * SPREAD), y: Math.round(placed.y[row] * SPREAD) },
    ]),
  );
}

function ownerOf(node: string): Owner {
  return node.startsWith('d') ? { document: Number(node.slice(1)) } : { person: Number(node.slice(1)) };
}

/** A message is a node that joins its people, so that a hyperedge never becomes a clique. */
export async function graphOf(context: JobContext, exporting: Exporting): Promise<Graph> {
  const { filter, gate } = exporting;
  const { project, task } = context;
  const { run } = filter;
  if (run !== undefined) await ensureLayout(context, run);
  const documents = findDocuments(project, filter);
  const names = clusterNames(exporting);
  const bulk = run === undefined ? undefined : readRun(project, run).clusters.find((one) => one.bulk)?.id;

  function* nodes(): Iterable<GraphNode> {
    const documentPlaces = positionsOf(run === undefined ? undefined : loadScene(project, run).documents);
    for (const document of eachDocument(project, filter, documents)) {
      const { id, key, kind, title, cluster, label } = document;
      yield {
        id: `d${id}`,
        label: title || key,
        attributes: {
          kind,
          key,
          cluster,
          cluster_name: names.get(cluster) ?? null,
          date: dateOf(document),
          known_label: label,
        },
        colour: clusterColour(cluster ?? UNASSIGNED, 'light', cluster === bulk),
        position: documentPlaces.get(id),
      };
    }
    const personPlaces = positionsOf(run === undefined ? undefined : loadPlacedPeople(project, run));
    for (const { id, name, address, kind, memberships } of peopleOf(project, filter)) {
      const cluster = memberships.at(0)?.value ?? null;
      const attributes = { kind, key: address, cluster, cluster_name: names.get(cluster) ?? null };
      yield { id: `p${id}`, label: name, attributes, colour: PERSON_COLOUR, position: personPlaces.get(id) };
    }
  }

  function* edges(): Iterable<GraphEdge> {
    for (const { source, target, weight } of citationsAmong(project, documents)) {
      yield { source: `d${source}`, target: `d${target}`, kind: 'cites', weight };
    }
    for (const id of documents) {
      // One edge a person, under their first role.
      for (const [person, [{ role }]] of Map.groupBy(
        readParticipants(project, id),
        (found) => found.person,
      )) {
        const ends = [`p${person}`, `d${id}`];
        const [source, target] = ['to', 'cc', 'bcc'].includes(role) ? ends.reverse() : ends;
        yield { source, target, kind: role, weight: 1 };
      }
    }
  }

  return {
    unfinished: hasUnfinishedImport(project),
    nodes: watched(
      gate.records(nodes(), ({ id }) => [ownerOf(id)]),
      task,
      'Writing nodes',
    ),
    edges: watched(
      gate.records(edges(), ({ source, target }) => [source, target].map(ownerOf)),
      task,
      'Writing edges',
    ),
  };
}
