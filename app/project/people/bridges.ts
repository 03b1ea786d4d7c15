import { bridgeOf, documentWeight, type Involvement } from '../../analysis/bridging.ts';
import type { Count } from '../../protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readPeople, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { visitPeople } from './participants.ts';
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
      const people = readPeople(project);
      const bridges: [number, Bridge][] = [];
      for (const [person, involvements] of involvementsByPerson(
        project,
        { run, ...filter },
        run,
        role ? [role] : ROLES,
      )) {
        const kind = people.get(person)?.kind;
        // A list or a robot writes into every subject without connecting any.
        const bridge = kind === 'list' || kind === 'robot' ? undefined : bridgeOf(involvements.values());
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

type Involvements = Map<number, Involvement & { cluster: number }>;

function involvementsByPerson(
  project: Project,
  filter: Filter,
  run: number,
  roles: readonly Role[],
): Map<number, Involvements> {
  const clusterOf = clusterByDocument(project, run);
  const peopleOn = new Int32Array(clusterOf.length);
  visitPeople(project, filter, ROLES, (_, document) => {
    if (document < peopleOn.length) peopleOn[document]++;
  });
  const byPerson = new Map<number, Involvements>();
  visitPeople(project, filter, roles, (person, document) => {
    const cluster = clusterOf.at(document) ?? UNASSIGNED;
    if (cluster === UNASSIGNED) return;
    let involvements = byPerson.get(person);
    if (!involvements) byPerson.set(person, (involvements = new Map() as Involvements));
    let involvement = involvements.get(cluster);
    if (!involvement) involvements.set(cluster, (involvement = { cluster, documents: 0, weight: 0 }));
    involvement.documents++;
    involvement.weight += documentWeight(peopleOn[document]);
  });
  return byPerson;
}
