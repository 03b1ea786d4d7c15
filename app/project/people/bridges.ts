import { bridgeOf, documentWeight, LEAST_DOCUMENTS, type Involvement } from '../../analysis/bridging.ts';
import { maskOf } from '../../numeric/sorted-sets.ts';
import type { Count } from '../../protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { listImpersonal, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { peopleByDocument, rowsByPerson } from './participants.ts';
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

/** Only those that can be part of a bridge, which for most people is none. */
function* involvementsByPerson(
  project: Project,
  filter: Filter,
  run: number,
  roles: readonly Role[],
): Iterable<[person: number, involvements: InCluster[]]> {
  const clusterOf = clusterByDocument(project, run);
  const everyone = peopleByDocument(project, filter, ROLES);
  const clusterAt = everyone.documents.map((document) => clusterOf.at(document) ?? UNASSIGNED);
  const weightAt = new Float64Array(clusterAt.length).map((_, row) =>
    documentWeight(everyone.offsets[row + 1] - everyone.offsets[row]),
  );
  const size = readRun(project, run).clusters.length + 1;
  const [counts, weights] = [new Int32Array(size), new Float64Array(size)];
  const involvementsIn = (rows: Int32Array): InCluster[] => {
    const [clusters, involvements]: [number[], InCluster[]] = [[], []];
    for (const row of rows) {
      if (counts[clusterAt[row]]++ === 0) clusters.push(clusterAt[row]);
      weights[clusterAt[row]] += weightAt[row];
    }
    for (const cluster of clusters) {
      if (cluster !== UNASSIGNED && counts[cluster] >= LEAST_DOCUMENTS)
        involvements.push({ cluster, documents: counts[cluster], weight: weights[cluster] });
      counts[cluster] = weights[cluster] = 0;
    }
    return involvements;
  };
  for (const [person, rows] of rowsByPerson(
    roles === ROLES ? everyone : peopleByDocument(project, filter, roles),
  ))
    if (rows.length >= 2 * LEAST_DOCUMENTS) yield [person, involvementsIn(rows)];
}
