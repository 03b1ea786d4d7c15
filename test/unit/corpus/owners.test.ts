import { expect, test } from 'vitest';
import { groupByFirm, splitFirmsAtCommas } from '../../../app/corpus/owners/firm-names.ts';

const countFirms = (names: string[]) => groupByFirm(names, (name) => name).length;

test.each([
  ['Larkfield Heavy Ind', 'LARKFIELD JUKOGYO KABUSHIKI KAISHA', 'Larkfield Heavy Industries Co., Ltd. [JP]'],
  ['GEN KILN TECH CORP', 'The General Kiln Technologies Corporation', 'GEN KILN TECH CORP., DOVER, DEL., US'],
  ['WEFT &AMP WARP S.A.', 'Weft and Warp Société Anonyme'],
  ['OAO VOLNAJA PECH', 'Otkrytoe aktsionernoe obshchestvo Volnaya Pech', 'ОАО «Вольная печь»'],
  ['GREENLOOM INC', 'Green Loom, Inc.'],
])('%s is one firm with its other spellings', (...names) => {
  expect(countFirms(names)).toBe(1);
});

test.each([
  ['Larkfield KGaA', 'Larkfield & Co., Inc.', 'Larkfield'],
  ['Larkfield Ltd', 'Larkfield Inc'],
  ['Larkfield Dyes (Wuhan) Co Ltd', 'Larkfield Dyes Co Ltd'],
  ['Larkfield University', 'University of Larkfield'],
  ['No 7 Kiln Works Ltd', 'No 8 Kiln Works Ltd'],
  ['LI AN', 'LIAN'],
  ['PARK SE HOON', 'PARK HOON', 'PARK HOON SE'],
  ['华兴窑业有限公司', '华星窑业有限公司'],
])('%s stays apart from like names', (...names) => {
  expect(countFirms(names)).toBe(names.length);
});

test('commas part firms, and not a firm from its legal form or its town', () => {
  expect(splitFirmsAtCommas('Weft Co., Ltd., Warp, Inc., Dunmere University, Northfield, Ada Park')).toEqual([
    'Weft Co., Ltd.',
    'Warp, Inc.',
    'Dunmere University, Northfield',
    'Ada Park',
  ]);
});
