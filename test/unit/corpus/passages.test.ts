import { expect, test } from 'vitest';
import { findQuotedPassage } from '../../../app/corpus/overlap/passages.ts';

const ADVICE = 'Ada,\nMy advice is that we settle before the hearing in May, whatever it costs.\nBo';

test('a passage is found whatever its quote marks and wrapping', () => {
  const text = 'See this:\n> > we settle before the\n> > hearing in > May, whatever\n| it costs.\nOdd, no?';
  const { start, end } = findQuotedPassage(ADVICE, text);
  expect(text.slice(start, end)).toMatch(/^we settle.*it costs$/s);
  expect(findQuotedPassage('我们应当在五月开庭之前和解', '> 应当在五月\n> 开庭之前')).toBeDefined();
});

test('a few words in common are no quotation', () => {
  expect(findQuotedPassage(ADVICE, 'We meet before the hearing in May, whatever happens.')).toBeUndefined();
});
