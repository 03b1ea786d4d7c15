import { filingBars } from '../../drawing/filing-bars.ts';
import type { Growth, GrowthRow, Landscape, LandscapeChart, Matrix } from '../../protocol/landscape.ts';
import { nounsOf } from '../../wording/families.ts';
import { formatCount } from '../../wording/format.ts';
import {
  denseCounts,
  describeTotal,
  formatChange,
  formatRatio,
  formatYears,
  NOTHING_TO_SHOW,
  topicNoun,
} from '../../wording/landscape.ts';
import type { Cleared } from '../gate.ts';
import { type Content, markup } from '../markup.ts';
import { bar, heatCells, table } from './elements.ts';
import type { Report } from './report.ts';

const COLOUR = 'var(--accent)';

function filingsChart({ filings }: Landscape<Cleared>): Content {
  const bars = filingBars(filings);
  const peak = Math.max(1, ...bars.map(({ count }) => count));
  const columns = bars.map(
    ({ label, count, incomplete, tick }) =>
      markup`<p title="${label}: ${count}${incomplete && ', incomplete'}"><span>${count > 0 && count}</span><i class="${incomplete && 'incomplete'}" style="height:${((8 * count) / peak).toFixed(2)}rem"></i><small>${tick}</small></p>`,
  );
  return (
    bars.length > 0 &&
    markup`<figure class="filings"><div>${columns}</div><figcaption>Hatched years are incomplete.</figcaption></figure>`
  );
}

function matrixTable(corner: string, matrix: Matrix<Cleared>): Content {
  const cells = heatCells(denseCounts(matrix));
  const headings = matrix.columns.map(({ name }) => markup`<th scope="col"><span>${name}</span></th>`);
  const rows = matrix.rows.map(
    ({ name, count }, at) =>
      markup`<tr><td>${name}</td><td class="number">${formatCount(count)}</td>${cells[at].map((cell) => markup`<td>${cell}</td>`)}</tr>\n`,
  );
  return (
    rows.length > 0 &&
    markup`<table class="cross matrix"><thead><tr><th scope="col">${corner}</th><th scope="col">All</th>${headings}</tr></thead><tbody>${rows}</tbody></table>`
  );
}

function listTable(heading: string[], rows: Content[][], style?: string): Content {
  return rows.length > 0 && table(heading, rows, style);
}

function growthTable(
  noun: string,
  { earlier, recent, all }: Growth<Cleared>,
  rows: GrowthRow<Cleared>[],
): Content {
  return (
    rows.length > 0 &&
    table(
      [noun, `#${formatYears(earlier)}`, `#${formatYears(recent)}`, '#Change'],
      [...rows, { name: markup`<b>All</b>`, ...all }].map((row) => [
        row.name,
        row.earlier,
        row.recent,
        formatChange(row),
      ]),
      'growth',
    )
  );
}

const CHARTS: Record<LandscapeChart, (landscape: Landscape<Cleared>) => Content[]> = {
  filings: (landscape) => [filingsChart(landscape)],
  jurisdictions: ({ jurisdictions, unit }) => [
    listTable(
      ['Office', '', `#${nounsOf(unit)[1]}`],
      jurisdictions.map(({ name, count }) => [name, bar(count / jurisdictions[0].count, COLOUR), count]),
      'offices',
    ),
  ],
  owners: ({ owners }) => [matrixTable('Owner', owners)],
  growth: ({ growth, topicsFrom }) =>
    growth
      ? [
          growthTable(topicNoun({ topicsFrom }), growth, growth.topics),
          growthTable('Owner', growth, growth.owners),
        ]
      : [],
  newcomers: ({ newcomers, unit }) => [
    listTable(
      ['Owner', '#First year', `#${nounsOf(unit)[1]}`],
      newcomers.map(({ name, firstYear, count }) => [name, `${firstYear}`, count]),
    ),
  ],
  citations: (landscape) => [
    matrixTable('Citing owner', landscape.citations.owners),
    matrixTable(`Citing ${topicNoun(landscape)}`, landscape.citations.topics),
  ],
  'key-patents': ({ keyPatents }) => [
    listTable(
      ['Patent', '#Year', '#Citations', '#For its age'],
      keyPatents.map(({ id, title, owners, year, citations, ratio }) => [
        markup`${title || id} <small>${[title && id, ...owners].filter(Boolean).join(' · ')}</small>`,
        ...[`${year}`, citations, formatRatio(ratio)],
      ]),
      'key-patents',
    ),
  ],
};

export function landscapeSection(chart: LandscapeChart): (report: Report) => Content {
  return ({ landscape }) => {
    if (!landscape) return undefined;
    const { counts, lacks } = landscape.notes[chart];
    const parts = CHARTS[chart](landscape).filter(Boolean);
    const isSilent = parts.length === 0 && lacks.length === 0;
    return markup`<p>Of ${describeTotal(landscape)}. ${counts} ${isSilent && NOTHING_TO_SHOW}</p>
${parts}${lacks.length > 0 && markup`<p class="note">${lacks.join(' ')}</p>`}`;
  };
}
