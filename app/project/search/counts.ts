// How the documents of a filter divide.

import { maskOf } from '../../numeric/sorted-sets.ts';
import type { Count, Facet, Timeline } from '../../protocol/documents.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Coverage } from '../../protocol/patent-facts.ts';
import { dateByDocument, documentIdLimit } from '../../store/documents/by-document.ts';
import { documentsByValue } from '../../store/documents/columns.ts';
import { selectCoverage } from '../../store/patents/fact-sql.ts';
import type { Project } from '../../store/project.ts';
import { documentsByFacet, sqlAmong } from '../../store/search/selection.ts';
import { countedAs, findDocuments, resultsOf, unitOf } from './selection.ts';

const DAY_MS = 86_400_000;

function countMembers(
  project: Project,
  filter: Filter,
  groups: Map<string, Int32Array | number[]>,
): Count<string>[] {
  const passes = maskOf(findDocuments(project, filter), documentIdLimit(project));
  const unitAt = countedAs(project, filter);
  const countedIn = new Int32Array(passes.length);
  return Array.from(groups, ([value, members], group) => {
    let count = 0;
    for (const document of members) {
      if (passes[document] !== 1 || countedIn[unitAt(document)] > group) continue;
      countedIn[unitAt(document)] = group + 1;
      count++;
    }
    return { value, count };
  })
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}

export function countByFacet(project: Project, filter: Filter, facet: Facet): Count<string>[] {
  return countMembers(project, filter, documentsByFacet(project, facet, resultsOf(project, filter)));
}

export function countByColumn(project: Project, filter: Filter, column: string): Count<string>[] {
  return countMembers(project, filter, documentsByValue(project, column));
}

export function countKnownFacts(project: Project, filter: Filter): Coverage {
  return selectCoverage(project, sqlAmong(project, findDocuments(project, filter)));
}

/** Each family's first publication that passes. */
function firstOfFamilies(project: Project, filter: Filter, dateOf: Float64Array): Int32Array {
  const unitAt = countedAs(project, filter);
  const first = new Map<number, number>();
  for (const document of findDocuments(project, filter)) {
    const earlier = first.get(unitAt(document));
    if (earlier === undefined || Number.isNaN(dateOf[earlier]) || dateOf[document] < dateOf[earlier])
      first.set(unitAt(document), document);
  }
  return Int32Array.from(first.values());
}

/** A family counts once, in the month of its first publication that passes. */
export function countByMonth(project: Project, filter: Filter): Timeline {
  const dateOf = dateByDocument(project);
  const documents =
    unitOf(project, filter) === 'family'
      ? firstOfFamilies(project, filter, dateOf)
      : findDocuments(project, filter);
  const months = new Map<number, Count<number>>();
  // A `Date` for each document would take most of the time.
  const monthOfDay = new Map<number, Count<number>>();
  let undated = 0;
  for (const document of documents) {
    if (Number.isNaN(dateOf[document])) {
      undated++;
      continue;
    }
    const day = Math.floor(dateOf[document] / DAY_MS) | 0;
    let month = monthOfDay.get(day);
    if (!month) {
      const value = new Date(day * DAY_MS).setUTCDate(1);
      month = months.get(value) ?? { value, count: 0 };
      months.set(value, month);
      monthOfDay.set(day, month);
    }
    month.count++;
  }
  return { months: [...months.values()].sort((a, b) => a.value - b.value), undated };
}
