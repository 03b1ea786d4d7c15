import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workbench } from '../../workbench.ts';

/** Each patent is `office|applicants|inventors|family`. */
async function patents(...rows: string[]) {
  const bench = workbench();
  let count = 0;
  const more = (...added: string[]) => {
    const lines = added.map((row) => {
      const [office, applicants, inventors = '', family = ''] = row.split('|');
      return `${office}${7000001 + count++},Kiln ${count},kiln ${count},A kiln.,"${applicants}",${inventors},${family}\n`;
    });
    return bench.add(
      `${count}.csv`,
      `id,title,abstract,claims,applicants,inventors,family\n${lines.join('')}`,
    );
  };
  await more(...rows);
  const id = async (name: string) => (await bench.call('owners.named', { name })).id;
  const describe = ({ name, patents, subsidiaries }) =>
    `${name} ${patents}${subsidiaries.length > 0 ? ` (${subsidiaries.map(describe).join(', ')})` : ''}`;
  return {
    ...bench,
    more,
    id,
    owners: async () => (await bench.call('owners.list')).owners.map(describe),
    group: async (parent: string, ...names: string[]) =>
      bench.call('edit.groupOwners', { owners: await Promise.all(names.map(id)), parent }),
    use: (content: string) => bench.run('applyOwnerList', { textFile: bench.write('list.csv', content) }),
    exported: async (what: string, options = {}, format = 'csv') => {
      await bench.run('export', { what, out: bench.path(`${what}.${format}`), ...options });
      return readFileSync(bench.path(`${what}.${format}`), 'utf8');
    },
  };
}

test('firms are offered by initials, sound, families and former names, and private people are not', async () => {
  const { call, id, group } = await patents(
    'JP|LARKFIELD OKORO HEAVY IND|Ada Park',
    'JP|LOI CORP|Ada Park',
    'US|VELTRAN AIRCRAFT ENGINES',
    'RU|VELTRAN ERKRAFT ENDZHINZ',
    'US|WEFTON INC||f1',
    'CN|纬顿有限公司||f1',
    'DE|BRAMBLE GMBH;BRAMBLE AG',
    ...Array(3).fill('US|ORRIS DYES INC;ORRIS PIGMENTS INC'),
    'US|WREN KILN INC',
    'US|WKI TOOLS INC',
    'US|UNIV DUNMERE',
    'US|DUNMERE UNIV',
    'US|IVANOV PETR',
    'RU|IVANOF PETR',
  );
  const offered = async () =>
    (await call('merges.offers', { only: 'owners' })).offers.map((offer) => offer.for.join(' ')).sort();
  expect(await offered()).toEqual([
    'LOI fits the initials of “LARKFIELD OKORO HEAVY IND”. They share 1 inventor: Ada Park.',
    'The names have the same words.',
    'They begin alike, and one never stands without the other, as after a change of name.',
    'They share 1 family or priority.',
    '“VELTRAN AIRCRAFT ENGINES” sounds like “VELTRAN ERKRAFT ENDZHINZ”. One of them is known only through another script.',
  ]);
  await call('merges.refuse', { people: [await id('UNIV DUNMERE'), await id('DUNMERE UNIV')] });
  await call('merges.accept', { people: [await id('WEFTON INC'), await id('纬顿有限公司')] });
  await group('LOI CORP', 'LARKFIELD OKORO HEAVY IND');
  expect(await offered()).toHaveLength(2);
});

test('filters, facets and exports follow a group, which outlives an import and can be undone', async () => {
  const { call, keys, id, owners, group, more, exported } = await patents(
    'US|Weft Ltd;Warp Inc',
    'US|Warp Inc',
    'US|Bramble AG',
  );
  await group('Loom Holdings', 'Weft Ltd', 'warp');
  await more('US|WARP INCORPORATED');
  expect(await owners()).toEqual(['Loom Holdings 3 (Warp Inc 3, Weft Ltd 1)', 'Bramble AG 1']);
  const parent = await id('Loom Holdings');
  for (const filter of [{ owner: parent }, { query: 'owner:loom' }, { query: 'applicant:loom' }])
    expect(await keys(filter)).toEqual(['US7000001', 'US7000002', 'US7000004']);
  expect(await keys({ owner: await id('Weft Ltd') })).toEqual(['US7000001']);
  expect(await call('documents.people', { filter: {}, roles: ['applicant'] })).toMatchObject([
    { name: 'Loom Holdings', count: 3 },
    { name: 'Bramble AG', count: 1 },
  ]);
  expect((await call('people.find', { name: 'weft', role: 'applicant' })).people).toMatchObject([
    { id: parent },
  ]);
  expect(JSON.parse(await exported('documents', {}, 'json'))[0].owners).toBe('Loom Holdings');
  expect(await exported('owners', { filter: { query: 'applicant:bramble' } })).not.toMatch(/loom|warp/i);
  expect(await exported('owners', { filter: { query: 'applicant:weft' } })).not.toContain('INCORPORATED');

  await expect(group('Weft Ltd', 'Loom Holdings')).rejects.toThrow('Weft Ltd belongs to Loom Holdings');
  await call('history.undo');
  expect(await owners()).toEqual(['Warp Inc 3', 'Weft Ltd 1', 'Bramble AG 1']);
});

test('a saved list merges, splits, names and groups in another project, as one edit', async () => {
  const first = await patents(
    'US|Weft Ltd',
    'US|UEFT OOO',
    'US|Bramble Co',
    'US|Bramble Corp',
    'US|Warp Inc',
  );
  await first.call('edit.mergePeople', { people: [await first.id('Weft Ltd'), await first.id('UEFT OOO')] });
  await first.call('edit.renamePerson', { person: await first.id('Weft Ltd'), name: '=Weft' });
  const [{ party }] = await first.call('merges.parties', { written: 'Bramble Corp' });
  await first.call('edit.splitPerson', { parties: [party] });
  await first.group('Loom', '=Weft');
  await first.group('Mill', 'Loom');
  await first.group('Absent', 'Warp Inc');
  const list = await first.exported('owners');

  const { use, owners, call } = await patents(
    'US|UEFT OOO',
    'US|WEFT LIMITED',
    'US|Bramble Corp',
    'US|Bramble Co',
  );
  const before = await owners();
  expect(await use(list)).toEqual({ rows: 8, matched: 4, merged: 1, split: 1, renamed: 1, grouped: 1 });
  expect((await owners()).sort()).toEqual(['Bramble Co 1', 'Bramble Corp 1', 'Mill 2 (Loom 2 (=Weft 2))']);
  expect(await use(list)).toMatchObject({ merged: 0, split: 0, renamed: 0, grouped: 0 });
  await call('history.undo');
  expect(await owners()).toEqual(before);

  await expect(use('applicant,parent\nBramble Co,A\nBramble Co,B\n')).rejects.toThrow(
    /line 3: .* two parents/,
  );
  await expect(use('applicant,parent\nA,B\nB,A\n')).rejects.toThrow('its own parent');
  await expect(use('id,title\n1,Kiln\n')).rejects.toThrow('needs a header with the columns');
  await use('Our groups\n\nSubsidiary;Parent\nweft;Loom\n');
  expect(await owners()).toContain('Loom 1 (WEFT LIMITED 1)');
});

test('Lens parts applicants at two semicolons, since one may stand in a name', async () => {
  const { add, call } = workbench();
  await add('lens.csv', 'Lens ID,Publication Number,Title,Applicants\n1,US 7000001 A,Kiln,PARK; ADA J.\n');
  expect((await call('owners.list')).owners).toMatchObject([{ name: 'PARK, ADA J.' }]);
});

test('a spelling that is split off leaves the group', async () => {
  const { call, owners, group } = await patents('US|Bramble Co', 'US|Bramble Corp');
  await group('Loom', 'Bramble Co');
  const [{ party }] = await call('merges.parties', { written: 'Bramble Corp' });
  await call('edit.splitPerson', { parties: [party] });
  expect((await owners()).sort()).toEqual(['Bramble Corp 1', 'Loom 1 (Bramble Co 1)']);
});

test('a soft sign that is written as a blank does not part a private applicant', async () => {
  const { owners } = await patents('RU|ORLOV IVAN VASIL EVICH', 'RU|ORLOV IVAN VASILEVICH');
  expect(await owners()).toEqual(['ORLOV IVAN VASIL EVICH 2']);
});
