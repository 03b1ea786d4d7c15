import type { Filter } from '../../protocol/filter.ts';
import type { CustodianVolume } from '../../protocol/ties.ts';
import type { Project } from '../../store/project.ts';
import { countCustodiansByMonth } from '../../store/ties/custodians.ts';
import { findDocuments } from '../search/selection.ts';

export function custodianVolumes(project: Project, filter: Filter): CustodianVolume[] {
  const counts = countCustodiansByMonth(project, findDocuments(project, filter));
  return Array.from(
    Map.groupBy(counts, ({ custodian }) => custodian),
    ([custodian, theirs]) => ({
      custodian,
      months: theirs.flatMap(({ month, count }) => (month === null ? [] : { value: month, count })),
      undated: theirs.find(({ month }) => month === null)?.count ?? 0,
    }),
  );
}
