import { formatPercent } from '../../wording/format.ts';
import { type Content, markup } from '../markup.ts';
import { badge, table } from './elements.ts';
import { nounsOf, type Report } from './report.ts';

const FURTHER_KEYWORDS = 5;

export function topicsSection(report: Report): Content {
  if (report.topics.length === 0) return undefined;
  const { document } = nounsOf(report);
  const rows = report.topics.map(({ id, level, name, note, keywords, size }) => [
    level === 1
      ? markup`<b class="name">${badge(id)}<span>${name}</span></b>`
      : markup`<div style="padding-left:${(level - 1) * 1.9}rem">${name}${note ? markup`<br><small style="white-space:pre-wrap">Note: ${note}</small>` : undefined}</div>`,
    markup`<small>${id}</small>`,
    markup`<small>${keywords
      .filter((word) => !name.includes(word))
      .slice(0, FURTHER_KEYWORDS)
      .join(', ')}</small>`,
    size,
    formatPercent(size / report.counts.documents),
  ]);
  return markup`<p>Each count includes the topics below it. Not every ${document} of a cluster is in one of its topics.</p>
${table(['Cluster and topic', '#Id', 'Further keywords', `#${document}s`, '#Share'], rows)}`;
}
