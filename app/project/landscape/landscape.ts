import {
  countCitations,
  countFilings,
  countGroups,
  countGrowth,
  countOwnersByTopic,
  findNewcomers,
  horizonOf,
  periodsOf,
} from '../../analysis/landscape/counts.ts';
import { rankByImpact } from '../../analysis/landscape/key-patents.ts';
import type { Patent } from '../../analysis/landscape/patents.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Dimension, Landscape, LandscapeRequest } from '../../protocol/landscape.ts';
import type { Owner } from '../../protocol/owners.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import type { Project } from '../../store/project.ts';
import { formatDay } from '../../wording/format.ts';
import { readOwners } from '../owners/owners.ts';
import { describeCharts } from './notes.ts';
import { allPatents, choosePatents, landscapeUnit } from './patents.ts';

const RECENT_YEARS = 5;

/** Every text of a landscape that comes from the project passes one of these. */
export interface Naming<Name> {
  owner(owner: Owner): Name;
  topic(id: number): Name;
  /** A class or a jurisdiction. */
  code(code: string): Name;
  document(document: { id: number; key: string; title: string }): Record<'id' | 'title', Name>;
}

/** When the data was taken, as near as it shows. A date in the future is a mistake. */
function latestDate(patents: Patent[]): number | undefined {
  const now = Date.now();
  const dates = patents
    .flatMap(({ publications }) =>
      publications.flatMap(({ published, filed, priority }) => published ?? filed ?? priority ?? []),
    )
    .filter((date) => date <= now);
  return dates.length === 0 ? undefined : dates.reduce((a, b) => Math.max(a, b));
}

export function drawUpLandscape<Name>(
  project: Project,
  filter: Filter,
  request: LandscapeRequest,
  naming: Naming<Name>,
): Landscape<Name> {
  const { limit, period = RECENT_YEARS } = request;
  const { patents, topicsFrom } = choosePatents(project, filter, request);
  const all = allPatents(project, filter);
  const latest = latestDate(all);
  const horizon = latest === undefined ? undefined : horizonOf(latest);
  const periods = horizon && periodsOf(horizon, period);
  const ownerNames = new Map([...readOwners(project).values()].flat().map(({ id, name }) => [`${id}`, name]));
  const nameOf = (dimension: Dimension, id: string): Name => {
    if (dimension === 'owners') return naming.owner({ id: Number(id), name: ownerNames.get(id) ?? '' });
    return dimension === 'topics' && topicsFrom === 'clusters' ? naming.topic(Number(id)) : naming.code(id);
  };
  const listing = { nameOf, limit };
  const read = documentReader(project, filter);
  const families = readFamilyOfPatents(project);
  const basis = {
    unit: landscapeUnit(project, filter),
    topicsFrom,
    incompleteFrom: horizon ? formatDay(horizon.incompleteFrom) : null,
  };
  return {
    ...basis,
    total: patents.length,
    publications: patents.reduce((sum, { publications }) => sum + publications.length, 0),
    inferred:
      basis.unit === 'family'
        ? patents.filter(({ publications: [{ document }] }) => families.get(document)?.inferred).length
        : 0,
    filings: countFilings(patents, horizon),
    jurisdictions: countGroups(patents, 'jurisdictions', listing),
    owners: countOwnersByTopic(patents, listing),
    growth: periods ? countGrowth(patents, periods, listing) : null,
    newcomers: periods ? findNewcomers(patents, periods.recent, listing) : [],
    citations: {
      owners: countCitations(patents, 'owners', listing),
      topics: countCitations(patents, 'topics', listing),
    },
    keyPatents: rankByImpact(patents, all)
      .slice(0, limit)
      .map(({ patent, ...impact }) => ({
        ...naming.document(read(impact.document)),
        owners: patent.owners.map((id) => nameOf('owners', id)),
        ...impact,
      })),
    notes: describeCharts({
      ...basis,
      patents,
      periods,
      membersOf: (document) => families.get(document)?.size ?? 1,
    }),
  };
}
