import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { complete } from '../../../app/analysis/steps.ts';
import { findFamilies } from '../../../app/corpus/patents/families.ts';
import { citingPatents, patentId, weekOf } from '../../citing.ts';
import { workbench } from '../../workbench.ts';

const ABSTRACT = `A press for cider has a basket of oak slats and a screw that is turned by two long handles so that
  the juice runs through a cloth into a trough while the pulp stays behind and may be lifted out in one piece`;
const SISTER = ABSTRACT.replace('oak slats', 'steel wire');

/** The families of two or more, as their keys and their evidence. */
function infer(...given) {
  const patents = given.map((patent, at) => ({
    ...{ key: `P${at}`, title: 'Cider press', family: null, applicationNumber: null },
    ...{ priorityNumbers: [], priorityDate: null, inventors: [], text: '' },
    ...patent,
  }));
  const { roots, inferred } = complete(findFamilies(patents, (at) => patents[at].text));
  return [...Map.groupBy(patents, (_, at) => roots[at])]
    .filter(([, members]) => members.length > 1)
    .map(([root, members]) => `${members.map(({ key }) => key).join(' ')}: ${inferred.get(root)}`);
}

const claiming = (...priorityNumbers) => ({ priorityNumbers });
const filed = (key, inventor) => ({ key, priorityDate: 0, inventors: [inventor] });

test.each([
  ['a shared title', [{}, {}], []],
  ['a short shared abstract', [{ text: 'A press.' }, { text: 'A press.' }], []],
  [
    'one number',
    [{ key: 'EP1234567A1' }, { key: 'EP 1234567 B1' }],
    ['EP1234567A1 EP 1234567 B1: application'],
  ],
  ['one number in two series', [{ key: 'JP2500001A' }, { key: 'JP2500001B2' }], []],
  ['one application', [{ applicationNumber: 'US7' }, { applicationNumber: 'US7' }], ['P0 P1: application']],
  [
    'the same priorities',
    [claiming('GB1', 'GB2'), claiming('GB2', 'GB1'), claiming('GB1')],
    ['P0 P1: priorities'],
  ],
  ['a first filing', [{ applicationNumber: 'GB1' }, claiming('GB1')], ['P0 P1: priorities']],
  ['unknown priorities', [claiming('DE000'), claiming('DE000')], []],
  [
    'a day, a title and inventors',
    [filed('GB101A', 'Ada Vine'), filed('FR202A', 'VINE, ADA'), filed('DE303A', 'Bo Root')],
    ['GB101A FR202A: filing'],
  ],
  [
    'an abstract, and a sister filing',
    [{ text: ABSTRACT }, { text: ABSTRACT.toUpperCase() }, { text: SISTER }],
    ['P0 P1: text'],
  ],
  [
    'a continuation',
    [
      { text: ABSTRACT, ...claiming('US1') },
      { text: ABSTRACT, ...claiming('US1', 'US2') },
    ],
    ['P0 P1: text'],
  ],
  [
    'an abstract with other priorities',
    [
      { text: ABSTRACT, ...claiming('US1') },
      { text: ABSTRACT, ...claiming('US2') },
    ],
    [],
  ],
  ['an abstract under unrelated titles', [{ text: ABSTRACT }, { text: ABSTRACT, title: 'Radar' }], []],
  ['a placeholder', Array.from({ length: 9 }, (_, at) => ({ text: ABSTRACT, title: `Press ${at}` })), []],
  ['sister filings at one office', [filed('JP101A', 'Ada Vine'), filed('JP102A', 'Ada Vine')], []],
  [
    'an abstract with another priority date',
    [
      { text: ABSTRACT, priorityDate: 0 },
      { text: ABSTRACT, priorityDate: 1 },
    ],
    [],
  ],
  ['a named family', [{ family: 'A' }, { family: 'A' }, {}], ['P0 P1: undefined']],
  [
    'two named families',
    [claiming('GB1'), { family: 'A', ...claiming('GB1') }, { family: 'B', ...claiming('GB1') }],
    ['P0 P1: priorities'],
  ],
])('%s', (_, patents, families) => {
  expect(infer(...patents)).toEqual(families);
});

test('lists, charts, suggestions and exports count families, and edits take every publication', async () => {
  const { add, call, run, path } = workbench();
  await add('patents.csv', citingPatents(30));
  await add(
    'more.csv',
    `id,title,text,date,applicants,claims,priority numbers
US1111111B2,Cider press,,2002-01-01,Vine Ltd,,GB 77 A
EP2222222A1,Cider press,A press for cider,2003-01-01,Vine Ltd,1. A press,GB 77 A
FR3333333A1,Pressoir,Un pressoir,2002-06-01,Racine SA,,GB 77 A`,
  );
  const unit = 'family';
  const keysOf = async (filter) =>
    (await call('documents.rows', { ids: await call('documents.find', { filter }) })).map(({ key }) => key);
  expect(await keysOf({})).toHaveLength(33);
  expect(await keysOf({ unit })).toHaveLength(29);

  const late = { unit, since: Date.UTC(2002, 0, 1) };
  expect(await keysOf(late)).toEqual(['EP2222222A1']);
  expect(await keysOf({ ...late, until: Date.UTC(2002, 11, 1) })).toEqual(['FR3333333A1']);
  const [[shown, others]] = await call('documents.folded', { filter: late });
  expect(await keysOf({ documents: others })).toEqual(['FR3333333A1', 'US1111111B2']);
  expect((await call('documents.get', { id: shown })).family).toMatchObject({
    size: 3,
    inferred: 'priorities',
  });
  expect((await call('documents.timeline', { filter: late })).months).toEqual([
    { value: late.since, count: 1 },
  ]);
  expect((await call('documents.people', { filter: late })).map(({ count }) => count)).toEqual([1, 1]);
  expect(await call('documents.counts', { filter: { unit }, facet: 'label' })).toContainEqual({
    value: 'orchard',
    count: 8,
  });

  const suggest = async (options) =>
    (
      await run('suggest', {
        draft: { text: 'A ladder and a basket for the apple harvest' },
        top: 50,
        ...options,
      })
    ).rankings[0].leading;
  const members = [3, 6, 9].map(patentId);
  const ofFamily = (list) => list.filter(({ id }) => members.includes(id));
  const [best, ...rest] = ofFamily(await suggest({ unit: 'publication' })).map(({ id }) => id);
  expect(rest).toHaveLength(2);
  expect(ofFamily(await suggest({}))).toMatchObject([
    { id: best, folded: rest.map((id) => ({ id })), inferred: null },
  ]);
  expect(ofFamily(await suggest({ before: weekOf(4) }))).toMatchObject([{ id: members[0], folded: [] }]);

  await run('cluster', { k: 3 });
  const exported = async (what, name, filter = {}) =>
    readFileSync((await run('export', { what, out: path(name), filter })).out, 'utf8');
  expect(JSON.parse(await exported('documents', 'all.json'))).toHaveLength(33);
  expect(JSON.parse(await exported('documents', 'folded.json', late))).toMatchObject([
    {
      id: 'EP2222222A1',
      family: null,
      family_members: 'US1111111B2; FR3333333A1; EP2222222A1',
      family_inferred: 'priorities',
    },
  ]);
  const early = { ...late, until: Date.UTC(2002, 11, 1) };
  expect(await exported('documents', 'early.json', early)).not.toContain('EP2222222A1');
  await expect(exported('links', 'links.csv', { unit })).rejects.toMatchObject({ code: 'usage' });
  const report = await exported('report', 'report.html');
  expect(report).toContain('<b>29</b>families');
  expect(report).toContain('Inferred, and not named by a source: 1 family.');
  expect((await exported('map', 'map.svg')).match(/h0/g)).toHaveLength(29);
  expect(await exported('report', 'each.html', { unit: 'publication' })).toContain('<b>33</b>publications');

  expect(await run('remove', { filter: late })).toMatchObject({ removed: 3 });
});
