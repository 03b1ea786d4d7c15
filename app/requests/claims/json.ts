import type { ClaimChart, Match } from '../../protocol/claims.ts';
import { combinationsOf } from './coverage.ts';

const withoutRow = ({ document, ...match }: Match): object => match;

/** As it is printed and saved. A rejected cell keeps no passage. */
export function chartAsJson(chart: ClaimChart): object {
  const { elements, columns, revision, ...search } = chart;
  return {
    elements: elements.map((element) => ({ ...element, matches: element.matches.map(withoutRow) })),
    columns: columns.map(({ id, title, date, cells }) => ({
      id,
      title,
      date: date === null ? '' : new Date(date).toISOString().split('T')[0],
      cells: cells.map(
        (cell) => cell && (cell.decision === 'rejected' ? { decision: cell.decision } : withoutRow(cell)),
      ),
    })),
    combinations: combinationsOf(chart),
    ...search,
  };
}
