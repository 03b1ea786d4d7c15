import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPersonNames } from '../../../app/project/topics/person-names.ts';
import { Project } from '../../../app/store/project.ts';
import { mboxEntry } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const message = (id: string, from: string, month: number, subject: string, body: string) =>
  mboxEntry(
    {
      'Message-ID': `<${id}@example.org>`,
      Date: new Date(Date.UTC(2001, month, 1 + Number(/\d+/.exec(id)))).toUTCString(),
      From: `${from} <${from.toLowerCase().replace(' ', '.')}@example.org>`,
      To: 'Olga Overseer <olga@example.org>',
      Subject: `${subject} ${id}`,
    },
    body,
  );

/** Twelve messages about a letter of credit, of which two have its words apart, and twelve about x-ray scanners. */
async function office() {
  const bench = workbench();
  const mail = Array.from({ length: 12 }, (_, at) => [
    message(
      `a${at}`,
      'Ingrid Halvorsen',
      at % 3,
      '',
      at < 2
        ? `Bertil, number ${at} is apart: the credit is in the letter.`
        : `Bertil, the letter of credit is with us as ${at} in zebra.xls for you.`,
    ),
    message(`b${at}`, 'Bertil Lund', 5, '', `Ingrid, we have ${at} of the x-ray scanners.`),
  ]);
  await bench.add('office.mbox', mail.flat().join(''));
  await bench.run('cluster', { k: 2 });
  const names = async () => (await bench.call('runs.get')).clusters.map(({ name }) => name).sort();
  const exported = async (what, name, more = {}) =>
    readFileSync((await bench.run('export', { what, out: bench.path(name), ...more })).out, 'utf8');
  return { ...bench, names, exported };
}

test('a cluster is named by its phrase, and not by a greeting or a file', async () => {
  const { names, exported } = await office();
  expect(await names()).toEqual(['letter of credit', 'x-ray scanners']);
  expect(await exported('clusters', 'c.csv')).toContain('letter of credit');
  expect(await exported('report', 'r.html', { section: ['clusters'] })).toContain('Jan 2001 to Mar 2001');
});

test('a narrowed export keeps back a phrase that its documents have only as separate words', async () => {
  const { exported } = await office();
  for (const what of ['clusters', 'topics']) {
    const rows = JSON.parse(await exported(what, 't.json', { filter: { query: '"is apart"' } }));
    expect(rows).toMatchObject([{ size: 2, name: expect.stringMatching(/^(letter|credit|Bertil)$/) }]);
  }
});

test('a removal takes from a name the words and phrases that no document has any more', async () => {
  const { add, run, file, names } = await office();
  await add('later.mbox', message('c1', 'Bertil Lund', 6, 'Quagga', 'The credit scanners.'));
  const project = new Project(file);
  project.write(['runs'], () =>
    project.run(
      `UPDATE runs SET clusters = json_set(clusters, '$[0].name', ?, '$[1].name', ?)`,
      'credit scanners, letter of credit, etc.',
      'Quagga, x-ray scanners',
    ),
  );
  project.close();
  await run('remove', { filter: { query: 'Quagga' } });
  expect(await names()).toEqual(['letter of credit, etc.', 'x-ray scanners']);
});

test('a cluster of format 1 is still called by its first keywords', async () => {
  const { clusters } = await workbench('test/formats/format-1.skein').call('runs.get');
  const unnamed = clusters.filter(({ named }) => !named);
  expect(unnamed).not.toEqual([]);
  for (const { name, keywords } of unnamed)
    expect(name.split(', ')).toEqual(keywords.slice(0, 3).map(({ word }) => word));
});

test('a firm that has a domain is no first name', async () => {
  const { add, file } = workbench();
  const senders = [
    'Ingrid Halvorsen <ih@example.org>',
    'Zenith Classic <zc@example.org>',
    'sales@zenith-oil.example',
  ];
  const mail = senders.map((From, at) =>
    mboxEntry({ 'Message-ID': `<${at}@example.org>`, From, Subject: 'Oil' }, `Text ${at}`),
  );
  await add('firms.mbox', mail.join(''));
  const project = new Project(file);
  expect([...readPersonNames(project).given]).toEqual(['ingrid']);
  project.close();
});
