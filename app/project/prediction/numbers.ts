import { isMissing, numberReadings } from '../../corpus/tables/numbers.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Project } from '../../store/project.ts';
import { readColumn, readLabels, sampleColumns } from '../../store/targets.ts';

/** The imported or the analyst's labels may be numbers too. */
const LABEL_COLUMN = 'label';

export function numericColumns(project: Project): string[] {
  const isNumeric = (cells: string[]): boolean => {
    const filled = cells.map((cell) => cell.trim()).filter((cell) => !isMissing(cell));
    return filled.length > 0 && filled.every((cell) => numberReadings(cell) !== undefined);
  };
  return [...sampleColumns(project)].flatMap(([name, cells]) => (isNumeric(cells) ? name : []));
}

/** A column's numbers by document id. The whole column decides between a decimal point and a decimal comma. */
export function readNumbers(project: Project, column: string): Map<number, number> {
  const cells = [...cellsOf(project, column)].map(([document, cell]) => ({ document, cell: cell.trim() }));
  const filled = cells.filter(({ cell }) => !isMissing(cell));
  const readings = filled.map(({ cell }) => {
    const reading = numberReadings(cell);
    if (reading !== undefined)
      return typeof reading === 'number' ? { point: reading, comma: reading } : reading;
    throw new SkeinError(
      'input',
      `The column “${column}” holds “${cell.slice(0, 40)}”, which is not a number.`,
    );
  });
  const fitting = ['point', 'comma'].filter((mark) => readings.every((reading) => mark in reading));
  // 1,234 could be either, but programs write 1.234 for little more than one.
  const unclear = filled.find(({ cell }, row) =>
    fitting.length === 0
      ? !('point' in readings[row])
      : fitting.length > 1 && readings[row].point !== readings[row].comma && cell.includes(','),
  );
  if (unclear) {
    throw new SkeinError(
      'input',
      `“${unclear.cell}” in the column “${column}” can be read in more than one way: write its numbers with a decimal point and no other mark.`,
    );
  }
  return new Map(filled.map(({ document }, row) => [document, readings[row][fitting[0]]]));
}

function cellsOf(project: Project, column: string): Map<number, string> {
  const isWanted = (name: string): boolean => name.trim().toLowerCase() === column.trim().toLowerCase();
  const cells = readColumn(project, [...sampleColumns(project).keys()].find(isWanted) ?? column);
  if (cells.size > 0) return cells;
  if (isWanted(LABEL_COLUMN)) return readLabels(project);
  const columns = numericColumns(project);
  const offer = columns.length > 0 ? `those with numbers are ${columns.join(', ')}` : 'none holds numbers';
  throw new SkeinError('input', `The project has no column “${column}”; ${offer}.`);
}
