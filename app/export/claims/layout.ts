import type { ClaimChart, Match } from '../../protocol/claims.ts';
import { combinationsOf, coverageOf } from '../../requests/claims/coverage.ts';
import {
  describeCombination,
  describeCoverage,
  describeMatch,
  describeSearch,
  NOT_SEARCHED,
  NOTHING_CLOSE,
} from '../../wording/claims.ts';
import { formatDay } from '../../wording/format.ts';
import type { Cleared } from '../gate.ts';

export interface Run {
  text: string;
  style?: 'strong' | 'marked' | 'soft';
}

export interface LaidOutCell {
  paragraphs: Run[][];
  accepted?: boolean;
}

/** What the workbook and the Word file both show. */
export interface ChartLayout {
  title: string;
  notes: string[];
  /** The first row and the first column are headings. */
  rows: LaidOutCell[][];
  /** Each element's matches, whether or not their documents are columns. */
  matches: (Match & { element: number })[];
}

export const COLOURS = { marked: '9A4A00', soft: '626A76', heading: 'F4F3EF', accepted: 'E4F1F0' };

function markedRuns({ passage, marks }: Match): Run[] {
  const runs = marks.flatMap(({ start, end }, at): Run[] => [
    { text: passage.slice(at > 0 ? marks[at - 1].end : 0, start) },
    { text: passage.slice(start, end), style: 'marked' },
  ]);
  return [...runs, { text: passage.slice(marks.at(-1)?.end) }].filter(({ text }) => text !== '');
}

const soft = (text: string): Run[] => [{ text, style: 'soft' }];

function cellOf(match: Match | null, searched: boolean): LaidOutCell {
  if (!match) return { paragraphs: [soft(searched ? NOTHING_CLOSE : NOT_SEARCHED)] };
  if (match.decision === 'rejected') return { paragraphs: [soft('Rejected')] };
  return {
    paragraphs: [markedRuns(match), soft(describeMatch(match))],
    accepted: match.decision === 'accepted',
  };
}

export function layOutChart(chart: Cleared<ClaimChart>, notice: string): ChartLayout {
  const { claim, elements, columns } = chart;
  const headings = columns.map((column): LaidOutCell => ({
    paragraphs: [
      [{ text: column.id, style: 'strong' }],
      ...(column.title ? [[{ text: column.title }]] : []),
      soft(
        [formatDay(column.date), describeCoverage(coverageOf(chart, [column]))].filter(Boolean).join(', '),
      ),
    ],
  }));
  const combinations = combinationsOf(chart).map(describeCombination);
  return {
    title: `Claim chart for claim ${claim}`,
    notes: [
      notice,
      describeSearch(chart),
      ...(columns.length > 0 ? combinations : [`${NOTHING_CLOSE} to any element.`]),
    ],
    rows: [
      [{ paragraphs: [[{ text: 'Element', style: 'strong' }]] }, ...headings],
      ...elements.map(({ text, searched }, at): LaidOutCell[] => [
        { paragraphs: [[{ text: `${at + 1}. `, style: 'strong' }, { text }]] },
        ...columns.map(({ cells }) => cellOf(cells[at], searched)),
      ]),
    ],
    matches: elements.flatMap(({ matches }, at) => matches.map((match) => ({ ...match, element: at + 1 }))),
  };
}
