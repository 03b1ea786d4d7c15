import { REPORT_SECTIONS, type ReportSection } from '../../protocol/exporting.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { formatDay } from '../../wording/format.ts';
import { type Content, Markup, markup } from '../markup.ts';
import { clustersSection, mapSection, summarySection } from './clusters.ts';
import { applicantsSection, peopleSection, yearsSection } from './cross-tables.ts';
import { landscapeSection } from './landscape.ts';
import { methodsSection } from './methods.ts';
import { predictionsSection } from './predictions.ts';
import type { Report } from './report.ts';
import { STYLE } from './style.ts';
import { topicsSection } from './topics.ts';

/** A section with nothing to say gives nothing, and is left out. */
const SECTIONS: Record<ReportSection, (report: Report) => Content> = {
  summary: summarySection,
  map: mapSection,
  clusters: clustersSection,
  topics: topicsSection,
  filings: landscapeSection('filings'),
  jurisdictions: landscapeSection('jurisdictions'),
  owners: landscapeSection('owners'),
  growth: landscapeSection('growth'),
  newcomers: landscapeSection('newcomers'),
  citations: landscapeSection('citations'),
  'key-patents': landscapeSection('key-patents'),
  years: yearsSection,
  applicants: applicantsSection,
  people: peopleSection,
  predictions: predictionsSection,
  methods: methodsSection,
};

const RECORD = /<meta name="skein-record" content="([\w+/=]*)">/;

/** One file that runs no script and loads nothing. */
export function toHtml(report: Report): string {
  const sections = (Object.keys(SECTIONS) as ReportSection[])
    .filter((name) => report.sections.includes(name))
    .map((name) => ({ name, content: SECTIONS[name](report) }))
    .filter(({ content }) => Boolean(content));
  const record = report.methods?.record;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${record && markup`<meta name="skein-record" content="${Buffer.from(record).toString('base64')}">`}
<title>${report.title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<p class="origin">Skein cluster report · ${formatDay(report.madeAt)} · Dates and times in ${report.timeZone}</p>
<h1>${report.title}</h1>
${report.trail.length > 0 && markup`<p class="origin">${report.trail.map(({ name }) => name).join(' › ')}</p>`}
${report.ledger.unfinished && markup`<p class="note"><b>${UNFINISHED_NOTICE}</b> Every figure here counts only what was read until then.</p>`}
<nav>${sections.map(({ name }) => markup`<a href="#${name}">${REPORT_SECTIONS[name]}</a>`)}</nav>
</header>
<main>
${sections.map(({ name, content }) => markup`<section id="${name}"><h2>${REPORT_SECTIONS[name]}</h2>\n${content}</section>\n`)}
</main>
</body>
</html>
`.source;
}

/** The record of the run that `toHtml` put into a page. */
export function recordInHtml(html: string): string | undefined {
  const encoded = RECORD.exec(html)?.[1];
  return encoded && Buffer.from(encoded, 'base64').toString();
}
