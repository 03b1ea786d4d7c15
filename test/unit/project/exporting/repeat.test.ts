import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Project } from '../../../../app/store/project.ts';
import { citingPatents, patentId } from '../../../citing.ts';
import { officeMail } from '../../../office.ts';
import { clusteredOffice, workbench } from '../../../workbench.ts';

const SAME = { same: true, differences: [] };
const draft = { text: 'A ladder and a basket for the apple harvest' };

async function record({ run, path }, name = 'record.json') {
  await run('export', { what: 'record', out: path(name) });
  return path(name);
}

async function mergeTwo({ call, person }, ...names: string[]) {
  const people = await Promise.all(names.map(async (name) => (await person(name)).id));
  await call('edit.mergePeople', { people });
}

test('each run is the same in its project, whatever was done between its steps or after it', async () => {
  const office = await clusteredOffice();
  const { run, call, add, keys } = office;
  const records = [await record(office)];
  const changes = [
    () => add('later.mbox', officeMail(30, { first: 60 })),
    () => mergeTwo(office, 'Okonkwo', 'Whitlock'),
    () => run('keepDrafts', { draft }),
    () => call('edit.stopWord', { word: 'apple', stopped: true }),
    () => add('later.mbox', officeMail(45, { first: 60 })),
  ];
  const steering = [
    { action: 'split', cluster: 1 },
    { action: 'remove-word', word: 'cargo' },
    { action: 'seed', words: ['ladder'], documents: [1] },
    { action: 'merge', clusters: [1, 2] },
    { action: 'refine' },
  ];
  for (const [at, change] of changes.entries()) {
    await change();
    await run('steer', { change: steering[at] });
    records.push(await record(office, `${at}.json`));
  }
  const state = async () => [await keys({}), await call('history.get'), await call('project.overview')];
  const before = await state();
  for (const path of records)
    expect(await run('repeat', { record: path, useProject: true }), path).toEqual(SAME);
  expect(await state()).toEqual(before);
});

test('later links, and classes for documents that were there, do not enter an earlier run', async () => {
  const bench = workbench();
  const { run, add, write } = bench;
  await add('patents.csv', citingPatents(60, { linked: false }));
  await add('bare.csv', `id,title,text\n${patentId(60)},Contrivance,\n`);
  await run('cluster', { k: 5 });
  const path = await record(bench);
  await add('full.csv', citingPatents(90));
  await run('import', { links: [write('links.csv', `source,target\n${patentId(4)},${patentId(8)}`)] });
  expect(await run('repeat', { record: path, useProject: true })).toEqual(SAME);
  expect(await run('repeat', { record: path })).toEqual(SAME);
});

test('edits made while a run is being fitted are not recorded as its own', async () => {
  const office = await clusteredOffice();
  const edit = new Project(office.file);
  const onProgress = ({ stage }) => {
    if (stage === 'Saving the clusters') {
      edit.run("REPLACE INTO stop_words VALUES ('apple')");
      edit.run('REPLACE INTO party_moves VALUES (2, 1)');
    }
  };
  await office.run('cluster', { k: 3 }, { onProgress });
  edit.close();
  expect((await office.call('project.overview')).stopWords).toEqual(['apple']);
  expect(await office.run('repeat', { record: await record(office), useProject: true })).toEqual(SAME);
});

test('a run on kept drafts or after a removal asks for its project', async () => {
  for (const [job, request] of [
    ['keepDrafts', { draft }],
    ['remove', { filter: { query: 'cargo' } }],
  ]) {
    const office = await clusteredOffice();
    await office.run(job, request);
    await office.run('cluster', { k: 3 });
    const path = await record(office);
    await expect(office.run('repeat', { record: path })).rejects.toThrow('name its project');
    expect(await office.run('repeat', { record: path, useProject: true })).toEqual(SAME);
  }
});

test('runs before and after a folder grew point to their project', async () => {
  const bench = workbench();
  const { run, path, write } = bench;
  mkdirSync(path('mail'));
  write('mail/b.mbox', officeMail(60));
  await run('import', { inputs: [path('mail')] });
  await run('cluster', { k: 3 });
  write('mail/a.mbox', officeMail(9, { first: 60 }));
  await run('import', { inputs: [path('mail')] });
  const before = await record(bench);
  await expect(run('repeat', { record: before })).rejects.toThrow('name its project');
  await run('cluster', { k: 3 });
  const after = await record(bench, 'after.json');
  expect((await run('repeat', { record: after })).differences.at(-1)).toContain('with its project');
  for (const each of [before, after])
    expect(await run('repeat', { record: each, useProject: true })).toEqual(SAME);
});

test('another project gives the same run only if it has the same documents', async () => {
  const path = await record(await clusteredOffice());
  const moved = workbench();
  await moved.add('moved.mbox', officeMail(60));
  expect(await moved.run('repeat', { record: path, useProject: true })).toEqual(SAME);
  await moved.add('more.mbox', officeMail(3, { first: 60 }));
  expect(await moved.run('repeat', { record: path, useProject: true })).toEqual({
    same: false,
    differences: ['The prepared corpus is not the recorded one.'],
  });
});

test('a record that says nothing of neighbours, as those of 0.1.0, is repeated without them', async () => {
  const bench = workbench();
  const words = (row: number) =>
    [3, 5, 7, 11, 13].map(
      (step) =>
        'kiln clay glaze wheel oven flour yeast crust loom wool yarn dye anvil forge tongs steel'.split(' ')[
          (row * row * step + (row >> 1) * step * step) % 16
        ],
    );
  await bench.add(
    'texts.csv',
    `id,text\n${Array.from({ length: 300 }, (_, row) => `d${row},${words(row).join(' ')} n${row}`).join('\n')}`,
  );
  const sameWithout = async (neighbours: string) => {
    await bench.run('cluster', { neighbours, tree: 'none' });
    const path = await record(bench, `${neighbours}.json`);
    const stored = JSON.parse(readFileSync(path, 'utf8'));
    delete stored.steps[0].request.neighbours;
    writeFileSync(path, JSON.stringify(stored));
    return (await bench.run('repeat', { record: path, useProject: true })).same;
  };
  expect([await sameWithout('ignore'), await sameWithout('use')]).toEqual([true, false]);
});

test('a run that lost a document to a correction is not the same, and the reason is given', async () => {
  const bench = workbench();
  const rows = Array.from(
    { length: 30 },
    (_, row) => `d${row},${row % 2 ? 'kiln clay glaze' : 'loom wool yarn'} n${row}`,
  );
  await bench.add('texts.csv', `id,text\n${rows.join('\n')}`);
  await bench.run('cluster', { k: 2 });
  const path = await record(bench);

  await bench.run('reread', { source: bench.write('texts.csv', `id,text\n${rows.slice(1).join('\n')}`) });

  expect(await bench.run('repeat', { record: path, useProject: true })).toEqual({
    same: false,
    differences: ['The project has since lost 1 document of the run.'],
  });
});
