import type { Ranking, Reasons, Reference } from '../protocol/suggestion.ts';

export const NO_REASON = 'It has little in common with the text.';

export function describeReasons({ words, subject, citedBy, cites }: Reasons): string {
  const ids = (references: Reference[]): string[] => references.map(({ id }) => id);
  const parts: [string, string[]][] = [
    ['Shared words', words],
    ['Same subject', subject],
    ['Cited by similar documents', ids(citedBy)],
    ['Cites similar documents', ids(cites)],
  ];
  const sentences = parts.flatMap(([name, items]) =>
    items.length > 0 ? `${name}: ${items.join(', ')}.` : [],
  );
  return sentences.join(' ') || NO_REASON;
}

export function describeMarks({ relevant, irrelevant }: Ranking['marks']): string[] {
  const parts: [string, Reference[]][] = [
    ['Marked as relevant', relevant],
    ['Left out as not relevant', irrelevant],
  ];
  return parts.flatMap(([name, marked]) =>
    marked.length > 0 ? `${name}: ${marked.map(({ id }) => id).join(', ')}.` : [],
  );
}
