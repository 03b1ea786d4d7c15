import { formatCount, formatDay, formatPercent } from '../../wording/format.ts';
import { keywordsBeyond } from '../../wording/further-keywords.ts';
import { type Content, markup } from '../markup.ts';
import { badge, describeSpan, table } from './elements.ts';
import { unitNounsOf, type Report } from './report.ts';

const FURTHER_KEYWORDS = 5;

export function topicsSection(report: Report): Content {
  if (report.topics.length === 0) return undefined;
  const [one, many] = unitNounsOf(report);
  const bulk = report.clusters.find((cluster) => cluster.bulk)?.id;
  const rows = report.topics.map((topic) => {
    const { id, level, name, note, keywords, size, timeline, people, typical } = topic;
    const further = keywordsBeyond(name, keywords).slice(0, FURTHER_KEYWORDS).join(', ');
    const leaders = people.map((person) => `${person.name} (${formatCount(person.documents)})`).join(', ');
    const heading =
      level === 1 ? markup`<b class="name">${badge(id, id === bulk)}<span>${name}</span></b>` : name;
    return [
      markup`<div style="padding-left:${(level - 1) * 1.9}rem">${heading}<small>${further}</small>${note ? markup`<small style="white-space:pre-wrap">Note: ${note}</small>` : undefined}</div>`,
      markup`<small>${id}</small>`,
      markup`<small>${describeSpan(timeline)}</small><small>${leaders}</small>`,
      markup`<small>${typical.title !== undefined && markup`<b>${typical.title || 'No title'}</b> `}${[formatDay(typical.date), typical.key].filter(Boolean).join(' · ')}</small>`,
      size,
      formatPercent(size / report.counts.documents),
    ];
  });
  return markup`<p>Each count includes the topics below it. Not every ${one} of a cluster is in one of its topics.</p>
${table(['Topic and further keywords', '#Id', 'When and who', 'Most typical', `#${many}`, '#Share'], rows, 'topics')}`;
}
