import type { LoadFileSummary, NamedDocument, WithheldMatch } from '../protocol/load-files.ts';
import { formatCount } from './format.ts';

export function describeLoadFile({
  documents,
  rows,
  first,
  last,
  withheld,
  allowed,
}: LoadFileSummary): string {
  const range = rows > 0 ? `, ${first} to ${last}` : '';
  const passed = allowed > 0 ? `, and ${formatCount(allowed, 'document')} allowed despite a match` : '';
  return `${formatCount(documents, 'document')} in ${formatCount(rows, 'row')}${range}; ${formatCount(withheld, 'document')} withheld${passed}.`;
}

export function describeStop(matches: WithheldMatch[]): string {
  const count = formatCount(matches.flatMap(({ documents }) => documents).length, 'document');
  return `Nothing was written, since ${count} could give away what is withheld.`;
}

export function describeUnlisted({ more, words }: WithheldMatch): string {
  return `And ${formatCount(more, 'more passage')}; ${formatCount(words, 'word')} are shared in all.`;
}

const nameOf = ({ id, title }: NamedDocument): string => `“${title}” (id:${id})`;

export function describeMatches(matches: WithheldMatch[]): string {
  const paragraphs = matches.map((match) =>
    [
      ...match.documents.map(nameOf),
      ...match.reasons.map(({ how, withheld }) => `  ${how} the withheld ${nameOf(withheld)}.`),
      ...(match.more > 0 ? [`  ${describeUnlisted(match)}`] : []),
      match.code === null ? '  It cannot be allowed.' : `  Code: ${match.code}`,
    ].join('\n'),
  );
  const advice =
    'Withhold each too, or leave it out. A harmless match, such as a stock phrase, can be allowed by its code.';
  return [describeStop(matches), ...paragraphs, advice].join('\n\n');
}
