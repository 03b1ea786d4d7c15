import { isMissing, numberReadings } from '../../corpus/tables/numbers.ts';
import { agreedValue, isAmbiguous, type Readings } from '../../corpus/tables/readings.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { isInside, requestFor } from '../../requests/importing.ts';
import { listLatestImports } from '../../store/importing/ledger.ts';
import type { Project } from '../../store/project.ts';
import { readColumn, readLabels, readOrigins, sampleColumns } from '../../store/prediction/targets.ts';

/** The imported or the analyst's labels may be numbers too. */
const LABEL_COLUMN = 'label';

export function numericColumns(project: Project): string[] {
  const isNumeric = (cells: string[]): boolean => {
    const filled = cells.map((cell) => cell.trim()).filter((cell) => !isMissing(cell));
    return filled.length > 0 && filled.every((cell) => numberReadings(cell) !== undefined);
  };
  return [...sampleColumns(project)].flatMap(([name, cells]) => (isNumeric(cells) ? name : []));
}

/** Programs write 1.234 for little more than one in these, whatever the language of their users. */
const TYPED_FORMATS = ['Excel workbook', 'JSON', 'JSON Lines', 'AMiner text'];
/** In these the decimal mark is as likely a comma. */
const OPEN_FORMATS = ['CSV with semicolons', 'TSV', 'Text with bars', 'Text with spaces'];

interface NumberCell {
  document: number;
  text: string;
  readings: NonNullable<Readings>;
}

/** A column's numbers by document id, read as the import reads numbers: each file has its own decimal mark. */
export function readNumbers(project: Project, column: string): Map<number, number> {
  const cells = [...cellsOf(project, column)].flatMap(([document, cell]): NumberCell[] => {
    const text = cell.trim();
    if (isMissing(text)) return [];
    const readings = numberReadings(text);
    if (readings !== undefined) return [{ document, text, readings }];
    throw new SkeinError(
      'input',
      `The column “${column}” holds “${text.slice(0, 40)}”, which is not a number.`,
    );
  });
  const origins = readOrigins(project);
  const imports = listLatestImports(project);
  const numbers = new Map<number, number>();
  for (const group of Map.groupBy(cells, ({ document }) => origins.get(document)?.path).values()) {
    const { path = '', format = '' } = origins.get(group[0].document) ?? {};
    const asked = imports
      .filter(({ inputs }) => inputs.some((input) => isInside(path, input)))
      .map((request) => requestFor(request, path).decimal)
      .find(Boolean);
    const marks = asked ? [asked] : fittingMarks(group);
    for (const cell of group) {
      const value = valueOf(cell, marks, format);
      if (value === undefined) {
        throw new SkeinError(
          'input',
          `“${cell.text}” in the column “${column}” can be read in more than one way; import ${path} again, and say whether its decimal mark is a point or a comma.`,
          { settings: [{ name: 'decimal', value: 'point|comma' }] },
        );
      }
      numbers.set(cell.document, value);
    }
  }
  return numbers;
}

function fittingMarks(cells: NumberCell[]): string[] {
  return ['point', 'comma'].filter((mark) =>
    cells.every(({ readings }) => typeof readings === 'number' || mark in readings),
  );
}

function valueOf({ text, readings }: NumberCell, marks: string[], format: string): number | undefined {
  if (!isAmbiguous(readings)) return agreedValue(readings);
  const isPlain = /^-?\d+\.\d+$/.test(text);
  if (isPlain && TYPED_FORMATS.includes(format)) return readings.point;
  if (marks.length === 1) return readings[marks[0]];
  return isPlain && marks.length > 1 && !OPEN_FORMATS.includes(format) ? readings.point : undefined;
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
