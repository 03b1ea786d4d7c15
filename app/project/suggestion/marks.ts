import type { Marks } from '../../analysis/suggestion/feedback.ts';
import { createIdResolver } from '../../corpus/links.ts';
import { largest } from '../../numeric/dense.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { SuggestionOptions } from '../../protocol/suggestion.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

type MarkedIds = Pick<SuggestionOptions, 'relevant' | 'irrelevant'>;

export function readMarks({ keys }: SuggestionIndex, ids: MarkedIds, texts: number): Marks {
  if (ids.relevant.length + ids.irrelevant.length === 0) return { relevant: [], irrelevant: [] };
  if (texts > 1)
    throw new SkeinError('usage', 'Marks say what is relevant to one text, but several texts were given.');
  const resolve = createIdResolver(keys);
  const rowOf = (id: string): number => {
    const row = resolve(id.trim());
    if (row !== undefined) return row;
    throw new SkeinError('input', `No document that can be suggested has the id “${id}”.`);
  };
  const [relevant, irrelevant] = [ids.relevant, ids.irrelevant].map((list) => [...new Set(list.map(rowOf))]);
  const both = relevant.find((row) => irrelevant.includes(row));
  if (both === undefined) return { relevant, irrelevant };
  throw new SkeinError('usage', `“${keys[both]}” is marked both as relevant and as not relevant.`);
}

/** In place: puts the relevant rows first, in the order of their marking, and strikes the `rejected`. */
export function placeMarked(scores: Float32Array, relevant: number[], rejected: number[]): void {
  for (const row of rejected) scores[row] = 0;
  const highest = largest(scores) || 1;
  relevant.forEach((row, at) => {
    if (scores[row] > -Infinity) scores[row] = highest * (1 + (relevant.length - at) / 100);
  });
}
