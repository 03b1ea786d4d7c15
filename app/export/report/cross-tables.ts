import { formatCount } from '../../wording/format.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { badge, clusterName, countInPeriod, heatCells, periodOf, table } from './elements.ts';
import { type CrossTable, unitNounsOf, type Report } from './report.ts';

const MOST_YEAR_COLUMNS = 12;
const YEARS_IN_A_COLUMN = [1, 2, 5, 10, 25, 100];

function heatTable({ clusters }: Report, { columns, counts }: CrossTable<string>): Markup {
  const cells = heatCells(counts);
  const rows = clusters.map((cluster, at) => [clusterName(cluster), ...cells[at]]);
  return table(['Cluster', ...columns.map((column) => `#${column}`)], rows, 'cross');
}

export function yearsSection(report: Report): Content {
  const period = periodOf(
    report.timeline,
    YEARS_IN_A_COLUMN.map((years) => 12 * years),
    MOST_YEAR_COLUMNS,
  );
  if (!period || period.bars < 2) return undefined;
  const spans = Array.from({ length: period.bars }, (_, at) => {
    const first = (period.first + at * period.step) / 12;
    return period.step === 12 ? String(first) : `${first}–\u200b${first + period.step / 12 - 1}`;
  });
  const columns = ['Earlier', ...spans, 'Later', 'No date'];
  const counts = report.clusters.map(({ timeline }) => {
    const { before, counts, after } = countInPeriod(timeline, period);
    return [before, ...counts, after, timeline.undated];
  });
  const shown = (_: unknown, at: number): boolean =>
    spans.includes(columns[at]) || counts.some((row) => row[at] > 0);
  return heatTable(report, {
    columns: columns.filter(shown),
    counts: counts.map((row) => row.filter(shown)),
  });
}

export function applicantsSection(report: Report): Content {
  return report.applicants.columns.length > 0 && heatTable(report, report.applicants);
}

export function peopleSection(report: Report): Content {
  const { memberships, bridges } = report;
  if (memberships.length === 0) return undefined;
  const [one, many] = unitNounsOf(report);
  const bulk = report.clusters.find((cluster) => cluster.bulk)?.id;
  const rows = bridges.map(({ name, address, documents, clusters }) => [
    markup`${name} <small>${address !== name && address}</small>`,
    documents,
    clusters.length,
    clusters.map((id) => badge(id, id === bulk)),
  ]);
  const counts = memberships.map(
    ({ value, count }) => markup`<p><span>${value}</span><b>${formatCount(count)}</b></p>`,
  );
  return markup`<p>A person is a member of every cluster that holds one of their ${many}.</p>
<h3>People by number of memberships</h3>
<div class="tally"><p><span>Memberships</span><b>People</b></p>${counts}</div>
${bridges.length > 0 && markup`<h3>Bridging people</h3><p>Only a cluster that holds at least two of their ${many} counts here. They have a third or more of those outside their main cluster, and a ${one} with many people counts for less.</p>${table(['Name', `#${many}`, '#Bridged', 'Clusters, fullest first'], rows, 'bridges')}`}`;
}
