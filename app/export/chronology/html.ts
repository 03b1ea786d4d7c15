import { Markup, markup } from '../markup.ts';
import {
  type Chronology,
  type ChronologyEntry,
  citationOf,
  dateLinesOf,
  explainHashes,
  HEADINGS,
  linesOf,
  noticesOf,
  originOf,
  quotationOf,
  WIDTHS,
} from './chronology.ts';

const STYLE = `
@page { size: A4 landscape; margin: 15mm 15mm 18mm; @bottom-right { content: counter(page) ' of ' counter(pages); font: 8pt sans-serif; color: #626a76; } }
body { margin: 0; color: #1b2028; overflow-wrap: anywhere; font: 10pt/1.4 Inter, system-ui, 'Segoe UI', Roboto, 'Liberation Sans', Arial, sans-serif; }
h1 { margin: 2pt 0 10pt; font-size: 20pt; }
p { margin: 0 0 4pt; white-space: pre-wrap; }
table { width: 100%; margin: 8pt 0; border-collapse: collapse; table-layout: fixed; }
th, td { padding: 6pt 8pt 4pt 0; border-bottom: 1px solid #c8ccd4; text-align: left; vertical-align: top; }
tr { break-inside: avoid; }
.passage { padding-left: 7pt; border-left: 2px solid #c8ccd4; font-family: Georgia, 'Liberation Serif', serif; }
.small { margin: 0; font-size: 7.5pt; }
.soft { color: #626a76; }`;

function row(entry: ChronologyEntry, at: number): Markup {
  const [date, ...details] = dateLinesOf(entry);
  return markup`<tr><td>${at + 1}</td>
<td><p><b>${date}</b></p>${details.map((line) => markup`<p class="small soft">${line}</p>`)}</td>
<td>${entry.note && markup`<p dir="auto">${entry.note}</p>`}<p class="passage" dir="auto">${linesOf(quotationOf(entry)).join('\n')}</p></td>
<td>${citationOf(entry).map(([label, text]) => markup`<p class="small"><span class="soft">${label}:</span> <bdi>${text}</bdi></p>`)}</td></tr>\n`;
}

/** The page that is printed as PDF. */
export function chronologyAsHtml(chronology: Chronology): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${chronology.title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<p class="small soft">${originOf(chronology)}</p>
<h1>${chronology.title}</h1>
${noticesOf(chronology).map((notice) => markup`<p><b>${notice}</b></p>`)}
<table>
<thead><tr>${HEADINGS.map((heading, at) => markup`<th style="width: ${WIDTHS[at]}%">${heading}</th>`)}</tr></thead>
<tbody>${chronology.entries.map(row)}</tbody>
</table>
${explainHashes(chronology).map((line) => markup`<p class="small soft">${line}</p>`)}
</body>
</html>
`.source;
}
