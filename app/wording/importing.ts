import type { LabelConflict } from '../protocol/ledger.ts';
import { type MarkCount, MARKS } from '../protocol/marks.ts';
import type { Losses } from '../protocol/sources.ts';
import { formatCount } from './format.ts';

export function describeLabelConflict({ label, other, outcome }: LabelConflict): string {
  if (other === null) return `“${label}” was not used, since you had taken the label away.`;
  if (outcome === 'replaced') return `“${label}” replaced the imported “${other}”.`;
  return `“${label}” was not used, and ${outcome === 'analyst' ? 'your own' : 'the earlier'} “${other}” was kept.`;
}

export function describeMarks(counts: MarkCount[]): string {
  const parts = counts.map(
    ({ mark, documents }) => `${formatCount(documents, 'document')} marked “${MARKS[mark].name}”`,
  );
  return `The project has ${parts.join(', ')}.`;
}

export function describeLosses({ documents, labels, tags, notes, findings, runs, models }: Losses): string {
  return new Intl.ListFormat('en-GB').format([
    formatCount(documents, 'document'),
    ...(labels > 0 ? [`${formatCount(labels)} of your labels`] : []),
    ...(tags > 0 ? [`${formatCount(tags)} of your tags`] : []),
    ...(notes > 0 ? [`${formatCount(notes)} of your notes`] : []),
    ...(findings > 0 ? [`${formatCount(findings)} of your findings`] : []),
    ...(runs > 0 ? [formatCount(runs, 'run')] : []),
    ...(models > 0 ? [formatCount(models, 'model')] : []),
  ]);
}
