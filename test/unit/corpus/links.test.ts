import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createIdResolver } from '../../../app/corpus/links.ts';

it.each([
  ['0001001', '1001'],
  ['12', '12.0'],
  ['US8930553B2', 'US 08930553'],
  ['8930553', 'US-8930553-B2'],
  ['US 8930553 B2', '8,930,553'],
  ['USD519335S1', 'D0519335'],
  ['US 2005/0058573 A1', 'US2005058573A1'],
  ['WO1999012345A1', 'WO 99/12345'],
  ['EP0019330', 'EP19330B1'],
])('finds %s as %s', (id, spelling) => {
  expect(createIdResolver(['other', id])(spelling)).toBe(1);
});

it.each([
  [['US519335A'], 'USD519335'],
  [['US1234567A'], 'EP1234567A1'],
  [['JP3123456B2'], 'JP3123456U'],
  [['012', '0012'], '12'],
  [['EP1234567A1', 'EP1234567B1'], 'EP1234567'],
  [['Kiln'], 'kiln'],
])('finds none of %j as %s', (ids, spelling) => {
  expect(createIdResolver(ids)(spelling)).toBeUndefined();
});

it('tells publications of one number apart by their kind', () => {
  expect(createIdResolver(['EP1234567A1', 'EP1234567B1'])('EP 1 234 567 B1')).toBe(1);
});

it('always prefers the exact id', () => {
  const ids = fc.uniqueArray(fc.string({ unit: fc.constantFrom('0', '1', 'US', 'A', ' ', '.') }));
  const property = fc.property(ids, (all) => {
    expect(all.map(createIdResolver(all))).toEqual([...all.keys()]);
  });
  fc.assert(property, { seed: 5 });
});
