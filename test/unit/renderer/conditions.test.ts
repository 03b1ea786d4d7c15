import { expect, test } from 'vitest';
import type { Filter } from '../../../app/protocol/filter.ts';
import {
  allOf,
  fromClauses,
  joinByOr,
  replaceCondition,
  separate,
  toClauses,
  withChoice,
} from '../../../renderer/search/conditions.ts';

test.each<[Filter, Filter]>([
  [{ label: 'hot' }, { label: null }],
  [{ custodian: 'keel' }, { custodian: 'wharf' }],
  [{ class: 'A61B8' }, { class: 'H02J' }],
  [{ people: [1] }, { people: [2] }],
  [{ clusters: [1] }, { clusters: [2] }],
  [{ documents: [1, 2] }, { documents: [2, 3] }],
  [{ since: 5 }, { until: 9 }],
  [{ exchanges: [{ kind: 'wrote', people: [1, 2] }] }, { exchanges: [{ kind: 'wrote', people: [1, 3] }] }],
])('narrowing %j by %j keeps both', (first, second) => {
  expect(allOf(first, second)).toEqual({ ...first, all: [second] });
  expect(allOf(first, first)).toEqual(first);
});

test('a role stays with its person, and a run with its clusters', () => {
  expect(allOf({ people: [1] }, { people: [2], role: 'from' })).toEqual({
    people: [1],
    roles: [{ person: 2, role: 'from' }],
  });
  expect(allOf({ clusters: [1], run: 7 }, { clusters: [2] })).toEqual({
    clusters: [2],
    all: [{ clusters: [1], run: 7 }],
  });
});

test('chips are joined, turned round and parted again', () => {
  const start = toClauses({ query: 'gas', label: 'hot', custodian: 'keel' });
  const joined = joinByOr(start, start[1], start[2]);
  const [hot, keel] = joined[1];
  const turned = fromClauses(replaceCondition(joined, hot, { ...hot, negated: true }));
  expect(turned).toEqual({
    query: 'gas',
    all: [{ any: [{ not: { label: 'hot' } }, { custodian: 'keel' }] }],
  });
  expect(fromClauses(toClauses(turned))).toEqual(turned);
  expect(fromClauses(separate(joined, keel))).toEqual({ query: 'gas', label: 'hot', custodian: 'keel' });
  expect(fromClauses(replaceCondition(joined, keel))).toEqual({ query: 'gas', label: 'hot' });
});

test('choosing labels leaves alone the label that is left out', () => {
  const not = { not: { label: 'junk' } };
  const two = withChoice(not, 'label', [{ label: 'hot' }, { label: null }]);
  expect(two).toEqual({ all: [not, { any: [{ label: 'hot' }, { label: null }] }] });
  expect(withChoice(two, 'label', [])).toEqual({ all: [not] });
});
