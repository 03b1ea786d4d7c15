import { type Content, markup } from '../markup.ts';
import { table } from './elements.ts';
import { nounsOf, type Report } from './report.ts';

export function trailTable(report: Report): Content {
  if (report.trail.length === 0) return undefined;
  const anyAside = report.trail.some(({ setAside }) => setAside > 0);
  const rows = report.trail.map(({ name, chosenBy, day, documents, setAside }, at) => [
    name,
    at === 0 ? '' : (chosenBy ?? 'a filter that is not shown'),
    day,
    documents,
    ...(anyAside ? [setAside] : []),
  ]);
  return markup`<p>This report is of the last analysis below. Each was chosen from the one above it.</p>
${table(['Analysis', 'Chosen by', 'On', `#${nounsOf(report).document}s`, ...(anyAside ? ['#Of those set aside'] : [])], rows)}`;
}
