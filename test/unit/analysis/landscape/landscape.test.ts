import { expect, test } from 'vitest';
import { growTree, reachFrom } from '../../../../app/analysis/landscape/citation-tree.ts';
import { countFilings, findNewcomers, horizonOf } from '../../../../app/analysis/landscape/counts.ts';
import { rankByImpact } from '../../../../app/analysis/landscape/key-patents.ts';
import { foldFamilies } from '../../../../app/analysis/landscape/patents.ts';
import { filingBars } from '../../../../app/drawing/filing-bars.ts';

const BLANK = { priority: null, filed: null, published: null, citedBy: null, cites: [] };
const patentsOf = (facts: object[]) =>
  foldFamilies(
    facts.map((given, document) => ({
      ...{ ...BLANK, document, family: document, owners: [], topics: [], jurisdictions: [] },
      ...given,
    })),
  );
const during = (year: number) => Date.UTC(year, 5, 1);

test('a year is incomplete if any of its days is within 18 months of the end of the data', () => {
  expect(horizonOf(Date.UTC(2021, 5, 29)).lastCompleteYear).toBe(2018);
  expect(horizonOf(Date.UTC(2021, 5, 30))).toEqual({
    incompleteFrom: Date.UTC(2020, 0, 1),
    lastCompleteYear: 2019,
    lastYear: 2021,
  });
});

test('a stray early year does not stretch the chart, and is still counted', () => {
  const patents = patentsOf([1066, 1901, 2019, 2019].map((year) => ({ priority: during(year) })));
  const bars = filingBars(countFilings(patents, horizonOf(during(2020))));
  expect(bars).toHaveLength(50);
  expect(bars.filter(({ count }) => count > 0)).toMatchObject([
    { years: [1066, 1971], count: 2, incomplete: false },
    { years: [2019, 2019], count: 2, incomplete: true },
  ]);
});

test('nobody is a newcomer where the data begins late, or with an undated patent', () => {
  const listing = { nameOf: (_, id) => id, limit: 10 };
  const late = [{ owners: ['new', 'unsure'], priority: during(2018) }, { owners: ['unsure'] }];
  expect(findNewcomers(patentsOf(late), [2015, 2019], listing)).toEqual([]);
  expect(findNewcomers(patentsOf([...late, { priority: during(2000) }]), [2015, 2019], listing)).toEqual([
    { id: 'new', name: 'new', count: 1, firstYear: 2018 },
  ]);
});

test('a young patent with fewer citations outranks an old one, and a filter changes no score', () => {
  const cohort = (year: number, best: number, usual: number) =>
    Array.from({ length: 30 }, (_, at) => ({ published: during(year), citedBy: at === 0 ? best : usual }));
  const all = patentsOf([...cohort(1990, 100, 40), ...cohort(2015, 31, 1), ...cohort(2020, 1, 0)]);
  const ranked = rankByImpact(all, all);
  expect(ranked.slice(0, 3)).toMatchObject([
    { document: 30, citations: 31, expected: 2, ratio: 15.5 },
    { document: 0, citations: 100, expected: 42 },
    { document: 60, citations: 1, expected: 1, ratio: 1 },
  ]);
  expect(rankByImpact([all[30]], all)).toEqual([ranked[0]]);
});

test('a tree follows each patent once, and ends at a cycle', () => {
  const [root] = patentsOf([{ cites: [1, 2] }, { cites: [2] }, { cites: [3] }, { cites: [0] }]);
  const outline = (branches) =>
    branches
      .map(({ patent, children }) => `${patent.publications[0].document}(${outline(children)})`)
      .join(' ');
  expect(outline(growTree(root, 'cites', 99))).toBe('1(2()) 2(3(0()))');
  expect(outline(growTree(root, 'citedBy', 2))).toBe('3(2())');
  expect(reachFrom(root, 'cites')).toHaveLength(3);
});
