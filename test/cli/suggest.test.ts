import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { citingPatents, fieldOf } from '../citing.ts';
import { scratchFolder } from '../workbench.ts';
import { expectRefusal, skein, skeinJson } from './skein.ts';

async function importedPatents() {
  const scratch = scratchFolder();
  const project = scratch.path('patents.skein');
  await skeinJson('import', project, scratch.write('patents.csv', citingPatents(120)));
  return { ...scratch, project };
}

test('suggest ranks documents for each query of a project that was only imported', async () => {
  const { project, write, path } = await importedPatents();
  const queries = write(
    'new.csv',
    'id,title,text\n007,Ferry,A berth on the quay\nnone,,xylophone\nq,Stage,encore',
  );
  const found = await skeinJson(
    'suggest',
    project,
    '--queries',
    queries,
    '--top',
    '110',
    '--out',
    path('list.csv'),
  );
  expect(found.map(({ query }) => query)).toEqual([...Array(110).fill('007'), ...Array(110).fill('q')]);
  expect([found[0], found[110]].map(({ id }) => fieldOf(id))).toEqual(['harbour', 'theatre']);
  expect(found[0].why).toMatch(/Shared words: |Cited by similar documents: /);
  const scores = found.slice(0, 110).map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((first, second) => second - first));
  expect(readFileSync(path('list.csv'), 'utf8').trim().split('\n')).toHaveLength(221);

  const textFile = write('draft.txt', Buffer.from('\ufeffCider from the pear harvest', 'utf16le'));
  const [first, second, third] = await skeinJson('suggest', project, '--text-file', textFile);
  const marks = ['--relevant', third.id, '--irrelevant', first.id, '--irrelevant', second.id];
  const marked = await skeinJson('suggest', project, '--text-file', textFile, ...marks);
  expect(marked[0]).toMatchObject({ id: third.id, relevant: true });
  expect(marked.filter(({ id }) => id === first.id || id === second.id)).toEqual([]);

  const { stdout, stderr } = await skein('suggest', project, '--text-file', textFile, '--top', '2', '--keep');
  expect(stdout).toMatch(
    /^Suggestions for draft\.txt, one for each family\n {2}1\. [^]*Shared words: [^]*cider/,
  );
  expect(stderr).toContain('Added 1 document to the project.');
  expect(stderr).not.toContain('Learning');
});

test('suggest refuses what it cannot read or must not overwrite', async () => {
  const { project, write, path } = await importedPatents();
  const table = write('new.csv', 'id,title,text\nq,Stage,encore');
  const refusals: [string[], number, RegExp][] = [
    [[], 2, /See --text-file and --queries/],
    [['--text-file', table, '--queries', table], 2, /See --text-file and --queries/],
    [['--text-file', path('missing.txt')], 1, /does not exist/],
    [['--text-file', write('blank.txt', '\n')], 1, /is empty/],
    [['--text-file', write('draft.pdf', '%PDF-1.7')], 1, /draft.pdf cannot be read/],
    [['--queries', write('none.csv', 'id,title,text\n')], 1, /has no rows/],
    [['--queries', table, '--out', table], 1, /holds the new texts/],
    [['--queries', table, '--out', path('patents.csv')], 1, /one of its sources/],
  ];
  for (const [args, code, message] of refusals)
    expectRefusal(await skein('suggest', project, ...args), code, message);
});

test('evaluate scores clusters and suggestions unless told what to score', async () => {
  const { project } = await importedPatents();
  const { stdout } = await skein('evaluate', project);
  expect(stdout).toMatch(
    /^3 clusters\. Scored against 3 labels[^]*average F1\) +1\.000[^]*\nBlend +0\.\d{3} /,
  );
  const backTest = await skeinJson('evaluate', project, '--what', 'suggestions', '--hold-out', '25');
  expect(backTest.heldOut).toBe(30);
});

test('suggest --chart gives each element its passages, and claims prints the tree', async () => {
  const { path, write } = scratchFolder();
  const project = path('claims.skein');
  const table =
    'id,abstract,claims\nEP1A1,A press.,1. An oak vat. 2. A brass screw. 3. The vat of claim 1.\n';
  await skeinJson('import', project, write('patents.csv', table));
  const draft = ['--text-file', write('claim.txt', 'a) a vat of oak;\nb) a gyroscope')];
  expect((await skeinJson('suggest', project, ...draft, '--chart')).elements).toMatchObject([
    { text: 'a vat of oak', matches: [{ id: 'EP1A1', passage: 'An oak vat.', score: 0.8 }] },
    { text: 'a gyroscope', matches: [] },
  ]);
  expect((await skeinJson('claims', project, 'EP1A1')).claims).toMatchObject([
    { number: 1, dependents: [{ text: '3. The vat of claim 1.' }] },
    { number: 2, dependents: [] },
  ]);
});
