import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quote, unfinishedAt } from '../../../app/query/complete.ts';
import { describeQuery } from '../../../app/query/describe.ts';
import { QueryError } from '../../../app/query/error.ts';
import { parseQuery } from '../../../app/query/parse.ts';

function refusalOf(query: string) {
  try {
    parseQuery(query);
    return undefined;
  } catch (error) {
    return error;
  }
}

test.for([
  ['gas ⟦form:⟧kean', 'Write from:'],
  ['⟦form:⟧ kean', 'Write from:'],
  ['⟦date:⟧2001', 'is not a field'],
  ['⟦from=kean⟧', 'subject:price'],
  ['⟦from:⟧', 'needs a word after'],
  ['⟦from:⟧ to:kean', 'needs a word after'],
  ['from:(⟦to:⟧kean)', 'inside from:'],
  ['a ⟦(⟧b OR c', 'not closed'],
  ['a⟦)⟧ b', 'not opened'],
  ['a ⟦(⟧)', 'needs a word after'],
  ['a ⟦“b c⟧', 'not closed'],
  ['a ⟦w/⟧ b', 'needs a number'],
  ['a ⟦pre/s⟧ b', 'needs a number'],
  ['a ⟦w/0⟧ b', 'from 1'],
  ['a ⟦w/5⟧', 'needs a word after'],
  ['a ⟦not⟧ w/5 b', 'needs a word after'],
  ['a ⟦near/5⟧ b', 'w/5'],
  ['a ⟦/5⟧ b', 'w/5'],
  ['a ⟦NEAR⟧ b', 'w/5'],
  ['⟦"a b"~5⟧', 'w/5'],
  ['(a b) ⟦w/5⟧ c', 'only OR'],
  ['subject:a ⟦w/5⟧ b', 'subject:(a w/5 b)'],
  ['class:(a ⟦w/5⟧ b)', 'class:'],
  ['a ⟦and⟧', 'in quotes'],
  ['⟦or⟧ b', 'needs a word before'],
  ['a ⟦||⟧ b', 'Write OR'],
  ['⟦!a⟧', 'Write NOT'],
  ['⟦[⟧a OR b] c', 'round brackets'],
  ['⟦word~2⟧', 'word~'],
  ['⟦wo*d~⟧', 'one of them'],
  ['⟦*⟧', 'no letters'],
  ['⟦"a * b"⟧', 'no letters'],
  ['price ⟦€⟧', 'sign'],
  ['⟦...⟧', 'no word'],
  ['to:⟦ann@a.org,tom@b.org⟧', 'to:(a OR b)'],
  ['to:⟦"ann@a.org; tom@b.org"⟧', 'to:(a OR b)'],
  ['from:⟦Lund,⟧ Ann', 'in quotes'],
  ['subject:⟦Re:⟧ budget', 'in quotes'],
  ['⟦body:⟧ gas', 'is not a field'],
  ['⟦US4947852,⟧ US3689781', 'Write OR'],
  ['⟦transduc$3⟧', 'calif*'],
  ['⟦probe.clm.⟧', 'subject:price'],
  ['⟦subject⟧(gas)', 'subject:price'],
  ['a ⟦near3⟧ b', 'w/5'],
  ['a ⟦+s⟧ b', 'w/5'],
])('%s is a usage error at the marked place', ([marked, advice]) => {
  expect(refusalOf(marked.replace(/[⟦⟧]/g, ''))).toMatchObject({
    code: 'usage',
    place: { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 },
    message: expect.stringContaining(advice),
  });
});

test('a query past a limit is refused', () => {
  expect(refusalOf('a '.repeat(10_001))).toMatchObject({ code: 'limit' });
  expect(refusalOf(`${'('.repeat(5000)}a`).message).toContain('more than 50 brackets');
});

test('whatever is typed is read or refused at a place, and text in quotes is one phrase', () => {
  const piece = fc.constantFrom(
    ...'a|é|電|1| | |(|)|"|’|\'|-|*|?|!|~|:|@|/|or|NOT|w/2|from:|US|http://'.split('|'),
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 12 }), (text) => {
      const refusal = refusalOf(text);
      if (refusal) expect(refusal).toBeInstanceOf(QueryError);
      else if (text.trim()) expect(describeQuery(parseQuery(text))).toMatch(/^Each result /);
      expect(parseQuery(quote(`a ${text}`))).toMatchObject({ type: 'match', pattern: { type: 'phrase' } });
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.for([
  ['refund not ferc', 'contains “refund” and does not contain “ferc”'],
  ['gas but not power', 'contains “gas” and does not contain “power”'],
  [
    'RE: DO NOT -mtg w/Bob?',
    'contains “re” and contains “do” and contains “not” and contains “mtg” and contains the phrase “w bob”',
  ],
  ['How about lunch?', 'contains “how” and contains “about” and contains “lunch”'],
  ['Re: gas not from:lay', 'contains “re” and contains “gas” and is not from “lay”'],
  ['is.na() near me', 'contains the phrase “is na” and contains “near” and contains “me”'],
  ['a or b c', 'contains “a” or (contains “b” and contains “c”)'],
  ['-(from:kean or to:lay)', 'is not from “kean” and does not have “lay” in To'],
  [
    'own:("price cap" w/5 calif!)',
    'has the phrase “price cap” within 5 words of a word that begins with “calif” in its writer’s own words',
  ],
  ['a pre/1 c?t', 'contains “a” at most 1 word before “c?t” [? is one letter]'],
  ['C++ US 6,328,697', 'contains “c” and contains the patent number “US 6,328,697”'],
])('%s is read back in words', ([query, reading]) => {
  expect(describeQuery(parseQuery(query))).toBe(`Each result ${reading}.`);
});

test.for([
  ['gas -fr|', { typed: 'fr', start: 5, end: 7, field: undefined }],
  ['From:ke|an gas', { typed: 'ke', start: 5, end: 9, field: 'from' }],
  ['to:"Ann L|u" gas', { typed: 'Ann L', start: 3, end: 11, field: 'to' }],
  ['to:(ann or re|)', { typed: 're', start: 11, end: 13, field: 'to' }],
  ['to:(ann) re|', { typed: 're', start: 9, end: 11, field: undefined }],
  ['"price fr|', undefined],
] as const)('what is unfinished in %s', ([marked, unfinished]) => {
  expect(unfinishedAt(marked.replace('|', ''), marked.indexOf('|'))).toEqual(unfinished);
});
