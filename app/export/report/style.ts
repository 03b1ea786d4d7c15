export const STYLE = `
@page { size: A4; margin: 16mm 15mm 18mm; @bottom-right { content: counter(page); font: 8pt sans-serif; color: #626a76; } }
:root { --ink: #1b2028; --soft: #626a76; --line: #e0e3e8; --wash: #f5f6f8; --accent: #2f5fb3; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 58rem; margin: 0 auto; padding: 3.5rem 2rem; color: var(--ink); background: #fff; overflow-wrap: anywhere;
  font: 0.9375rem/1.5 Inter, system-ui, 'Segoe UI', Roboto, 'Liberation Sans', Arial, sans-serif; }
h1 { margin: 0.2rem 0 1rem; font-size: 2.1rem; line-height: 1.15; letter-spacing: -0.02em; }
h2 { margin: 3rem 0 1rem; padding-bottom: 0.4rem; border-bottom: 2px solid var(--ink); font-size: 1.3rem; }
h3 { margin: 1.6rem 0 0.5rem; font-size: 1.05rem; }
h4, th { color: var(--soft); font-size: 0.7rem; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase; }
h4 { margin: 0.9rem 0 0.3rem; }
h2, h3, h4 { break-after: avoid; }
a { color: inherit; text-decoration: none; }
a:hover { color: var(--accent); }
small, figcaption, .origin { color: var(--soft); font-size: 0.8rem; }
code { font: 0.9em ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace; }
ol, figure, .origin { margin: 0; padding: 0; list-style: none; }
nav { display: flex; flex-wrap: wrap; gap: 0.3rem 1.2rem; color: var(--accent); }

table { width: 100%; margin: 1rem 0; border-collapse: collapse; }
th, td { padding: 0.28rem 0.5rem; border-bottom: 1px solid var(--line); text-align: left; }
th { vertical-align: bottom; overflow-wrap: normal; }
tr, article, figure { break-inside: avoid; }
tr > :first-child { padding-left: 0; }
.number { text-align: right; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
.sizes td:nth-child(2) { width: 28%; }
.bridges td:first-child { width: 38%; }
.bridges small, .topics small { display: block; }
.topics td { vertical-align: top; }
.topics td:first-child { width: 36%; }
.topics td:nth-child(3), .topics td:nth-child(4) { width: 24%; overflow-wrap: anywhere; }
.bridges .badge { margin: 1px 2px 1px 0; }
.cross { table-layout: fixed; font-size: 0.8rem; }
.cross th { padding: 0.2rem; font-size: 0.62rem; letter-spacing: 0; text-align: center; overflow-wrap: anywhere; }
.cross th:first-child { width: 28%; text-align: left; }
.cross td { padding: 1px; }
.matrix { break-inside: avoid; }
.matrix th span { display: inline-block; max-height: 11rem; writing-mode: vertical-rl; rotate: 180deg; text-align: left; text-transform: none; }
.matrix td.number { padding-right: 0.5rem; }
.offices td:nth-child(2), .growth td:first-child { width: 60%; }
.key-patents small { display: block; }
.filings div { display: flex; gap: 1px; align-items: flex-end; margin-bottom: 0.5rem; }
.filings p { display: flex; flex: 1; flex-direction: column; align-items: center; min-width: 0; margin: 0; font-size: 0.55rem; white-space: nowrap; }
.filings i { width: 100%; background: var(--accent); }
.filings .incomplete { background: repeating-linear-gradient(135deg, var(--accent) 0 1px, white 1px 4px); }
.filings small { height: 1.2rem; font-size: 0.7rem; }
.heat { display: block; padding: 0.2rem 0; border-radius: 3px; background: rgb(47 95 179 / var(--heat)); text-align: center; }

.name, article h3 { display: flex; gap: 0.5rem; align-items: baseline; }
.badge { display: inline-block; flex: none; min-width: 2.1em; border-left: 4px solid var(--colour); border-radius: 3px;
  background: color-mix(in srgb, var(--colour) 18%, white); font-size: 0.85em; font-weight: 600; text-align: center; }
.bar { display: block; min-width: 2px; height: 0.45rem; border-radius: 2px; background: var(--colour); }
.figures { display: flex; flex-wrap: wrap; gap: 0 3rem; color: var(--soft); }
.figures p { margin: 0; }
.figures b { display: block; color: var(--ink); font-size: 1.8rem; line-height: 1.2; }
.tally { display: flex; flex-wrap: wrap; row-gap: 0.5rem; }
.tally p { display: grid; margin: 0; text-align: right; }
.tally p > * { padding: 0.15rem 0.6rem; }
.tally p:first-child > * { padding-left: 0; text-align: left; }
.tally span { border-bottom: 1px solid var(--line); color: var(--soft); }
.timeline div { display: flex; gap: 1px; align-items: flex-end; height: 2.8rem; border-bottom: 1px solid var(--line); }
.timeline i { flex: 1; background: var(--colour); }
.timeline figcaption { display: flex; gap: 1rem; justify-content: space-between; font-size: 0.7rem; }
.map svg { display: block; width: 100%; height: auto; }
.note { padding: 0.5rem 0.8rem; border-radius: 4px; background: var(--wash); white-space: pre-wrap; }
.facts { display: grid; grid-template-columns: 8rem 1fr; gap: 0.15rem 1rem; break-inside: avoid; }
.facts dt { color: var(--soft); }
.facts dd { margin: 0; }

article { margin: 1.2rem 0; padding: 1rem 1.2rem; border: 1px solid var(--line); border-radius: 8px; }
article header { display: flex; gap: 1rem; align-items: baseline; justify-content: space-between; }
article header > * { margin: 0; }
article header p { flex: none; color: var(--soft); font-size: 0.85rem; }
.columns { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 2.5rem; font-size: 0.875rem; line-height: 1.35; }
.keywords li { display: grid; grid-template-columns: 45% 1fr; align-items: center; }
.leaders li { display: flex; gap: 1rem; justify-content: space-between; }
.documents li { margin: 0.35rem 0; font-size: 0.875rem; line-height: 1.35; }
.documents q { display: block; color: #434a55; quotes: none; }

@media print {
  html { font-size: 11.5px; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  #map, #filings, #jurisdictions, #owners, #years, #applicants { break-inside: avoid; }
}
`;
