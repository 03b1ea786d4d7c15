import { clusterColour, NEUTRAL } from '../../drawing/palette.ts';
import { describeStability } from '../../wording/stability.ts';
import { formatCount, formatDay, formatPercent } from '../../wording/format.ts';
import { describeUnread } from '../../wording/unread.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import {
  badge,
  bar,
  clusterName,
  describeSpan,
  type Period,
  periodOf,
  table,
  timelineChart,
} from './elements.ts';
import { nounsOf, type Report, type ReportCluster, type ReportDocument, unitNounsOf } from './report.ts';
import { trailTable } from './trail.ts';
import { countIn } from '../../wording/families.ts';
import { describeNew } from '../../wording/placing.ts';

export const KEYWORDS_SHOWN = 12;

export function summarySection(report: Report): Content {
  const { whole, ledger, timeline, counts, clusters } = report;
  const nouns = nounsOf(report);
  const units = unitNounsOf(report);
  const figures = [
    [counts.documents, ...units],
    [counts.people, nouns.person, nouns.people],
    [counts.links, 'link', 'links'],
    [clusters.length, 'cluster', 'clusters'],
  ] as const;
  const period = periodOf(timeline);
  const largest = Math.max(...clusters.map(({ size }) => size));
  // The sentence on new documents counts those of them that fit none, though not by family.
  const alreadyTold = report.unit === 'family' ? 0 : report.new.unplaced;
  const rows = clusters.map((cluster) => [
    clusterName(cluster),
    bar(cluster.size / largest, clusterColour(cluster.id, 'light', cluster.bulk)),
    cluster.size,
    formatPercent(cluster.size / counts.documents),
  ]);
  return markup`<div class="figures">${figures.map(([count, one, many]) => count > 0 && markup`<p><b>${formatCount(count)}</b>${count === 1 ? one : many}</p>`)}</div>
<p>Of ${formatCount(ledger.found, 'record')} found${ledger.unfinished && ' before an import was stopped'}, ${formatCount(ledger.kept)} were kept, ${formatCount(ledger.duplicates)} were duplicates,
${formatCount(ledger.excluded)} were excluded and ${formatCount(ledger.failed)} could not be read.
${describeNew(report.new, nouns.document)}
${counts.newer > 0 && `The clusters leave out ${formatCount(counts.newer, nouns.document)} imported or restored after they were found.`}
${report.setAside.leftOut > 0 && `Set aside, and not counted here: ${formatCount(report.setAside.leftOut, nouns.document)}.`}
${counts.unassigned > alreadyTold && `No cluster fits ${formatCount(counts.unassigned, ...units)}.`}
${!whole && counts.publications + counts.newer + report.setAside.leftOut !== report.trail.at(-1)?.documents && `This report covers only the chosen ${nouns.document}s, which lie in ${clusters.length} of the ${counts.allClusters} clusters.`}</p>
${report.unit === 'family' && markup`<p>${describeFolding(report)}</p>`}
${report.attachments.total > 0 && markup`<p>${describeUnread(report.attachments)}</p>`}
${trailTable(report)}
${period && timelineChart(timeline, period, NEUTRAL.light)}
${table(['Cluster', '', `#${units[1]}`, '#Share'], rows, 'sizes')}`;
}

function describeFolding({ counts: { publications, inferred }, mixed }: Report): string {
  return [
    `The ${countIn('publication', publications, mixed)} are counted by patent family.`,
    'A family counts once in each cluster and for each person that one of its publications has, and at its first date.',
    inferred > 0 && `Inferred, and not named by a source: ${countIn('family', inferred)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function mapSection(report: Report): Content {
  const caption = `Each dot is a ${unitNounsOf(report)[0]}. Clusters that are alike lie close together.`;
  return report.map && markup`<figure class="map">${report.map}<figcaption>${caption}</figcaption></figure>`;
}

export function clustersSection(report: Report): Content {
  const period = periodOf(report.timeline);
  return report.clusters.map((cluster) => clusterCard(report, cluster, period));
}

function clusterCard(report: Report, cluster: ReportCluster, period: Period | undefined): Markup {
  const { id, name, note, size, stability, keywords, people, typical, timeline } = cluster;
  const nouns = nounsOf(report);
  const colour = clusterColour(id, 'light', cluster.bulk);
  const measures = [formatCount(size, ...unitNounsOf(report)), formatPercent(size / report.counts.documents)];
  if (cluster.new > 0) measures.push(`${formatCount(cluster.new)} placed after the run`);
  if (timeline.months.length > 0) measures.push(describeSpan(timeline));
  if (stability !== null) measures.push(describeStability(stability));
  const words = keywords.map(
    ({ word, weight }) => markup`<li><span>${word}</span><span>${bar(weight, colour)}</span></li>`,
  );
  const leaders = people.map(
    (person) =>
      markup`<li><span title="${person.address}">${person.name}</span><span class="number">${formatCount(person.documents)}</span></li>`,
  );
  return markup`<article id="cluster-${id}">
<header><h3>${badge(id, cluster.bulk)}<span>${name}</span></h3><p>${measures.join(' · ')}</p></header>
${note && markup`<p class="note">${note}</p>`}
<div class="columns">
<div><h4>Keywords</h4><ol class="keywords">${words}</ol></div>
<div>${people.length > 0 && markup`<h4>Leading ${nouns.people}</h4><ol class="leaders">${leaders}</ol>`}
${period && markup`<h4>Over time</h4>${timelineChart(timeline, period, colour)}`}</div>
</div>
<h4>Typical ${nouns.document}s</h4><ol class="documents">${typical.map(documentItem)}</ol>
</article>\n`;
}

function documentItem({ key, date, byline, title, snippet }: ReportDocument): Markup {
  const details = [formatDay(date), byline, key].filter(Boolean).join(' · ');
  return markup`<li>${title !== undefined && markup`<b>${title || 'No title'}</b> `}<small>${details}</small>${snippet && markup`<q>${snippet}</q>`}</li>`;
}
