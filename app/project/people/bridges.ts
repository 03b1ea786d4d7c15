import { bridgeOf, documentWeight, FEWEST_BRIDGING, type Involvement } from '../../analysis/bridging.ts';
import { maskOf } from '../../numeric/sorted-sets.ts';
import type { Count } from '../../protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { listImpersonal, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { documentsByPerson, visitPeople } from './participants.ts';
import { cachedAnswer } from '../search/cached.ts';
import { clusterByDocument } from '../clusters/runs.ts';

export interface Bridge {
  /** The fullest first. */
  clusters: Count<number>[];
  score: number;
}

/** Who bridges the clusters of `run` by the filter's documents, the strongest first. */
export function findBridges(
  project: Project,
  filter: Filter,
  { role, run = resolveAnalysis(project, filter).run }: { role?: Role; run?: number } = {},
): ReadonlyMap<number, Bridge> {
  if (run === undefined) return new Map();
  return cachedAnswer(
    project,
    { name: 'bridges', filter, areas: ['people', 'runs'], variant: [role, run] },
    () => {
      const isImpersonal = maskOf(listImpersonal(project));
      const bridges: [number, Bridge][] = [];
      for (const [person, involvements] of involvementsByPerson(
        project,
        { run, ...filter },
        run,
        role ? [role] : ROLES,
      )) {
        // A list or a robot writes into every subject without connecting any.
        const bridge = isImpersonal[person] === 1 ? undefined : bridgeOf(involvements);
        if (!bridge) continue;
        const clusters = bridge.involvements
          .map(({ cluster, documents }) => ({ value: cluster, count: documents }))
          .sort((a, b) => b.count - a.count || a.value - b.value);
        bridges.push([person, { clusters, score: bridge.score }]);
      }
      return new Map(bridges.sort(([a, first], [b, second]) => second.score - first.score || a - b));
    },
  );
}

type InCluster = Involvement & { cluster: number };

/** Only of those who are on enough documents to bridge anything. */
function* involvementsByPerson(
  project: Project,
  filter: Filter,
  run: number,
  roles: readonly Role[],
): Iterable<[person: number, involvements: InCluster[]]> {
  const clusterOf = clusterByDocument(project, run);
  const peopleOn = new Int32Array(clusterOf.length);
  visitPeople(project, filter, ROLES, (_, document) => {
    if (document < peopleOn.length) peopleOn[document]++;
  });
  const places = new Int32Array(readRun(project, run).clusters.length + 1);
  for (const [person, documents] of documentsByPerson(project, filter, roles)) {
    if (documents.length < FEWEST_BRIDGING) continue;
    const involvements: InCluster[] = [];
    for (const document of documents) {
      const cluster = document < clusterOf.length ? clusterOf[document] : UNASSIGNED;
      if (cluster === UNASSIGNED) continue;
      places[cluster] ||= involvements.push({ cluster, documents: 0, weight: 0 });
      const involvement = involvements[places[cluster] - 1];
      involvement.documents++;
      involvement.weight += documentWeight(peopleOn[document]);
    }
    for (const { cluster } of involvements) places[cluster] = 0;
    yield [person, involvements];
  }
}
