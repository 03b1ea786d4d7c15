import fc from 'fast-check';
import { expect, test } from 'vitest';
import { workbench } from '../../../workbench.ts';

const TABLE = 'id,title,date,label\na,apple,2001-01-01,x\nb,pear,2002-01-01,y\nc,apple pear,,x\nd,plum,,\n';
const LEAVES = [
  [{}, 'abcd'],
  [{ query: 'apple' }, 'ac'],
  [{ query: 'not pear' }, 'ad'],
  [{ since: Date.UTC(2001, 5) }, 'b'],
  [{ until: Date.UTC(2001, 5), label: 'x' }, 'a'],
  [{ label: null }, 'd'],
] as const;

const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...LEAVES).map(([filter, keys]) => ({ filter, holds: (key) => keys.includes(key) })),
    tie('node').map(({ filter, holds }) => ({ filter: { not: filter }, holds: (key) => !holds(key) })),
    fc
      .tuple(fc.constantFrom('all', 'any'), fc.array(tie('node'), { maxLength: 3 }))
      .map(([joint, parts]) => ({
        filter: { [joint]: parts.map(({ filter }) => filter) },
        holds: (key) => parts[joint === 'all' ? 'every' : 'some'](({ holds }) => holds(key)),
      })),
  ),
}));

test('filters combine with and, or and not, also over documents with no date or label', async () => {
  const { add, keys } = workbench();
  await add('documents.csv', TABLE);
  await fc.assert(
    fc.asyncProperty(node, async ({ filter, holds }) => {
      expect((await keys(filter)).sort()).toEqual([...'abcd'].filter(holds));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a query combines filters with words, follows edits, and refuses a value that the project lacks', async () => {
  const { add, call, keys } = workbench();
  await add('documents.csv', TABLE);
  const find = async (query) => (await keys({ query })).sort().join('');
  expect(await find('label:X not pear or id:d')).toBe('ad');
  expect(await find('NOT (since:2002-01-01 OR until:"2 Jan 2001")')).toBe('cd');
  expect(await find('label:(x or y) pear')).toBe('bc');
  await call('edit.label', { documents: [2], label: 'Not relevant' });
  expect(await find('label:"not relevant" plum or label:"Not relevant"')).toBe('b');
  await expect(find('label:(x or y) pear')).rejects.toThrow('no label “y”');
  await expect(find('cluster:1')).rejects.toThrow('This run has no cluster “1”');
  await expect(find('tag:hot')).rejects.toThrow('no tag “hot”');
  await expect(find('since:soon')).rejects.toThrow('not a date');
});
