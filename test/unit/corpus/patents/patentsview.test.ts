import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { createPatentsViewReader } from '../../../../app/corpus/patents/patentsview.ts';
import { SkeinError } from '../../../../app/protocol/errors.ts';
import { importRequest } from '../../../../app/protocol/importing.ts';
import { readFiles, sourceOf } from '../tables/reading.ts';

const tsv = (...rows: string[]): string =>
  stringify(
    rows.map((row) => row.split('|')),
    { delimiter: '\t', quoted: true },
  );

const TABLES = {
  g_claims_2020: tsv(
    'patent_id|claim_sequence|claim_text',
    '9000001|10|11. The lid.',
    '9000001|2|3. The kiln.',
  ),
  g_cpc_current: tsv(
    'patent_id|cpc_sequence|cpc_subclass|cpc_group',
    '9000001|1|C04B|C04B33/32',
    '9000001|0|F27B|F27B1/02',
    '9000002|0|F27B|F27B17/00',
  ),
  g_patent: tsv(
    'patent_id|patent_type|patent_date|patent_title',
    '9000001|utility|2020-01-07|Kiln',
    '9000002|utility|2015-01-06|Oven',
    'D700001|design|2020-01-07|Pot',
  ),
  g_patent_abstract: tsv('patent_id|patent_abstract', '9000001|A "hot" kiln.'),
  g_us_patent_citation: tsv(
    'patent_id|citation_patent_id|citation_category',
    '9000001|D700001|cited by examiner',
    '5|6|',
  ),
  g_assignee_disambiguated: tsv(
    'patent_id|assignee_id|disambig_assignee_organization',
    '9000001|a|Clayworks, Inc.',
  ),
  g_inventor_disambiguated: tsv(
    'patent_id|inventor_id|disambig_inventor_name_first|disambig_inventor_name_last',
    '9000001|i|Ada|Park',
  ),
};

it('joins the tables in whatever order they come', async () => {
  const { documents, notices } = await readFiles(TABLES);
  expect(documents.map(({ id }) => id)).toEqual(['9000001', '9000002', 'D700001']);
  expect(documents[0]).toMatchObject({
    kind: 'patent',
    title: 'Kiln',
    text: 'A "hot" kiln.',
    date: Date.UTC(2020, 0, 7),
    cites: ['D700001'],
    patent: { claims: '3. The kiln.\n11. The lid.', classes: ['F27B1/02', 'C04B33/32'] },
    parties: [
      { role: 'applicant', name: 'Clayworks, Inc.' },
      { role: 'inventor', name: 'Ada Park' },
    ],
    fields: { patent_type: 'utility' },
  });
  expect(notices).toEqual([expect.stringMatching(/^This export gives no priority date/)]);
});

it.each([
  [{ cpc: ['f27b'] }, ['9000001', '9000002']],
  [{ cpc: ['F27B 1/00'] }, ['9000001']],
  [{ fromYear: 2020 }, ['9000001', 'D700001']],
  [{ cpc: ['F27B'], toYear: 2015 }, ['9000002']],
])('filters by %j and accounts for the rest', async (filter, kept) => {
  const { documents, excluded } = await readFiles(TABLES, filter);
  expect(documents.map(({ id }) => id)).toEqual(kept);
  expect(excluded).toHaveLength(3 - kept.length);
});

it('reads the legacy tables', async () => {
  const { documents } = await readFiles({
    patent: `x${tsv('id|number|date|abstract|title|num_claims', '5000001|5000001|1991-03-19|Hot.|Kiln|3')}`,
    uspatentcitation: tsv('uuid|patent_id|citation_id|date|name', 'u|5000001|4000001|1977-01-01|Wen'),
    cpc_current: tsv('uuid|patent_id|group_id|subgroup_id|sequence', 'u|5000001|F27B|F27B1/02|0'),
    rawinventor: tsv('uuid|patent_id|inventor_id|name_first|name_last', 'u|5000001|i|Ada|Park'),
  });
  expect(documents).toMatchObject([
    {
      id: '5000001',
      text: 'Hot.',
      cites: ['4000001'],
      patent: { classes: ['F27B1/02'] },
      parties: [{ name: 'Ada Park' }],
    },
  ]);
});

it('says what is missing', async () => {
  const { g_patent, g_patent_abstract, g_claims_2020, g_us_patent_citation } = TABLES;
  expect((await readFiles({ g_patent })).notices).toEqual([
    expect.stringContaining('no citations'),
    expect.stringMatching(/^This export gives no priority date/),
  ]);
  expect((await readFiles({ g_patent }, { cpc: ['F27B'] })).notices).toEqual([
    expect.stringContaining('g_cpc_current'),
  ]);
  expect((await readFiles({ g_patent_abstract })).documents).toMatchObject([
    { kind: 'patent', id: '9000001' },
  ]);
  expect((await readFiles({ g_claims_2020 })).failed).toEqual([expect.stringContaining('g_patent.tsv')]);
  expect((await readFiles({ g_us_patent_citation })).links).toHaveLength(2);
});

it('can be cancelled in the middle of the join', async () => {
  const task = {
    step: () => Promise.reject(new SkeinError('cancelled', 'Cancelled.')),
    warn: () => undefined,
  };
  const reader = createPatentsViewReader(importRequest.parse({}), task);
  reader.read(sourceOf('g_patent', TABLES.g_patent));
  await expect(Array.fromAsync(reader.finish?.() ?? [])).rejects.toMatchObject({ code: 'cancelled' });
});
