import { expect, test } from 'vitest';
import { readSubject } from '../../../../app/corpus/cleaning/subjects.ts';
import { isPasted } from '../../../../app/query/pasted.ts';

test.each([
  ...['Antwort:', 'AW[2]: WG:', 'Réf. :', 'Re^2:', 'YNT:', 'ΑΠ:', 'Отв:', '回覆：'].map((prefix) => [
    prefix,
    'reply',
  ]),
  ...['VB: SV:', 'TR\u00a0:', 'I:', 'PD:', 'İLT:', 'VL:', '転送:'].map((prefix) => [prefix, 'forward']),
])('%s starts a %s, in a subject and in a search', (prefix, relation) => {
  expect(readSubject(`${prefix} Looms`)).toMatchObject({ relation, topic: 'looms' });
  expect(isPasted(`${prefix} Looms`)).toBe(true);
});

test('a forward in brackets has the topic inside them, and a reference number is no prefix', () => {
  expect(readSubject('[Fwd: Re: Looms]')).toMatchObject({ relation: 'forward', topic: 'looms' });
  expect(readSubject('Ref: 12')).toMatchObject({ relation: 'new', topic: 'ref: 12' });
});
