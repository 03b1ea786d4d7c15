import { analyseNetwork } from '../../analysis/tie-network.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { TieEnd, tieMethods, TieNetwork, TiesBy } from '../../protocol/ties.ts';
import { fold } from '../../query/words.ts';
import { readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import type { Handlers } from '../context.ts';
import { cachedAnswer } from '../search/cached.ts';
import { type CountedTies, countTies } from './count-ties.ts';
import { custodianVolumes } from './custodians.ts';
import { listDomains } from './domains.ts';
import { editOrganisation, readOrganisation } from './organisation.ts';

const EDGES_PER_NODE = 4;

function tiesBetweenOthers(project: Project, filter: Filter, by: TiesBy): CountedTies {
  return cachedAnswer(project, { name: `ties by ${by}`, filter, areas: ['people'] }, () => {
    const counted = countTies(project, filter, (party) => String(party[by]));
    return { ...counted, ties: counted.ties.filter(({ from, to }) => from !== to) };
  });
}

function endsOf(project: Project, by: TiesBy): (key: string) => TieEnd {
  const people = readPeople(project);
  return (key) => {
    const person = by === 'person' ? people.get(Number(key)) : undefined;
    return { key, name: person ? person.name || person.address : key };
  };
}

function networkOf(project: Project, filter: Filter, by: TiesBy, limit: number): TieNetwork {
  const { ties, volumes } = tiesBetweenOthers(project, filter, by);
  const busiest = [...volumes].sort(([, a], [, b]) => b - a).slice(0, limit);
  const indices = new Map(busiest.map(([key], index) => [key, index]));
  const among = ties.flatMap((tie) => {
    const [from, to] = [indices.get(tie.from), indices.get(tie.to)];
    return from === undefined || to === undefined ? [] : { from, to, messages: tie.messages };
  });
  // Each node keeps its strongest tie, or it would look as if it had none.
  const reached = new Set<number>();
  const edges = among.filter(({ from, to }, rank) => {
    const before = reached.size;
    return reached.add(from).add(to).size > before || rank < limit * EDGES_PER_NODE;
  });
  const analysed = analyseNetwork(busiest.length, among);
  const endOf = endsOf(project, by);
  return {
    nodes: busiest.map(([key, messages], index) => ({ ...endOf(key), messages, ...analysed[index] })),
    edges,
    nodesLeftOut: volumes.size - busiest.length,
    tiesLeftOut: ties.length - edges.length,
  };
}

export const tieHandlers: Handlers<typeof tieMethods> = {
  'ties.network': (project, { filter, by, limit }) =>
    cachedAnswer(project, { name: 'tie network', filter, areas: ['people'], variant: [by, limit] }, () =>
      networkOf(project, filter, by, limit),
    ),
  'ties.list': (project, { filter, by, of, name, offset, limit }) => {
    const { ties, between, volumes } = tiesBetweenOthers(project, filter, by);
    const endOf = endsOf(project, by);
    const named = fold(name)
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((part) => new Set(volumes.keys().filter((key) => fold(endOf(key).name).includes(part))));
    const wanted = of === undefined ? named : [...named, new Set([of])];
    const found = ties.filter(({ from, to }) => wanted.every((keys) => keys.has(from) || keys.has(to)));
    return {
      total: found.length,
      ties: found.slice(offset, offset + limit).map(({ from, to, messages }) => ({
        from: endOf(from),
        to: endOf(to),
        messages,
        back: between(to, from),
      })),
    };
  },
  'ties.domains': (project, { filter, name, offset, limit }) => {
    const found = listDomains(project, filter).filter(({ domain }) =>
      domain.includes(name.trim().toLowerCase().replace(/^.*@/, '')),
    );
    return { total: found.length, domains: found.slice(offset, offset + limit) };
  },
  'ties.organisation': readOrganisation,
  'ties.custodians': (project, { filter }) =>
    cachedAnswer(project, { name: 'custodians by month', filter }, () => custodianVolumes(project, filter)),
  'edit.organisation': editOrganisation,
};
