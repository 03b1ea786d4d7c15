import { formatCount } from '../../wording/format.ts';
import { type Content, markup } from '../markup.ts';
import { table } from './elements.ts';
import type { Report } from './report.ts';

export function setAsideSection({
  setAside: { rules, leftOut, broughtIn },
  trail,
  timeZone,
}: Report): Content {
  if (rules.length === 0) return undefined;
  const rows = rules.map(({ reason, description, day, documents, restored, afterRun }) => [
    markup`${reason ?? 'Concerns documents outside this report'}${description && markup`<br><small>${description}</small>`}`,
    day,
    `${afterRun ? 'Not applied' : 'Applied'}${restored ? '; since restored' : ''}`,
    documents,
  ]);
  return markup`<h3>Set aside</h3>
<p>${broughtIn ? 'This report includes the documents that are set aside.' : `This report leaves out ${formatCount(leftOut, 'document')} set aside.`}
${trail.length > 0 && 'That concerns this analysis alone. A rule may also have kept documents from being chosen for it.'}
Each rule is counted in the whole project, and a document may fall under several.</p>
${table(['Reason', `Date (${timeZone})`, 'When clustering', '#Documents'], rows)}`;
}
