import type { Filter, Order } from '../../protocol/filter.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import type { Project } from '../../store/project.ts';
import { findCounted, findDocuments, unitOf } from '../search/selection.ts';

/** By representative, the other publications of its family that pass the filter, oldest first. */
export function findFolded(project: Project, filter: Filter, order?: Order): Map<number, number[]> {
  if (unitOf(project, filter) !== 'family') return new Map();
  const familyOf = readFamilyOfPatents(project);
  const shown = new Set(findCounted(project, filter, order));
  const hidden = Map.groupBy(
    findDocuments(project, filter, 'oldest').filter((document) => !shown.has(document)),
    (document) => familyOf.get(document)?.id,
  );
  return new Map(
    [...shown].flatMap((document) => {
      const others = hidden.get(familyOf.get(document)?.id);
      return others ? [[document, others] as const] : [];
    }),
  );
}
