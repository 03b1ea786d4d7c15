import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { recordInHtml } from '../../../../app/export/report/page.ts';
import { EXPORTS } from '../../../../app/protocol/exporting.ts';
import { mboxEntry, officeMail } from '../../../office.ts';
import { clusteredOffice, workbench } from '../../../workbench.ts';
import { readZip } from '../../../read-zip.ts';

/** A marker is `Zq` and the field that it was planted in. */
const markersIn = (text: string) => [...new Set(text.toLowerCase().match(/zq[a-z]+/g))].sort();
const MARKERS =
  `zqaddress zqapplicant zqattachment zqbody zqcell zqclaim zqcolumn zqcustodian zqdescription zqdomain zqfile zqfinding zqfolder zqhtml zqid
  zqimported zqinventor zqlabel zqmessageid zqname zqnote zqother zqparent zqreason zqrecipient zqremark zqrenamed zqrule zqseed zqsender zqstatus zqstop zqsubject zqtag zqtitle`.split(
    /\s+/,
  );

const secretMail = (day: number) =>
  mboxEntry(
    {
      'Message-ID': `<zqmessageid${day}@example.org>`,
      Date: `${day} Jan 2002 10:00 +0000`,
      From: 'Ann Zqsender <zqaddress@example.org>',
      To: 'Zqrecipient <r@zqdomain.example>',
      Subject: `Zqsubject ${day}`,
      'X-Origin': 'Zqcustodian',
      'X-Folder': 'Zqfolder',
      'Content-Type': 'multipart/mixed; boundary=b',
    },
    `--b\n\nlawsuit with Zqbody and Zqseed or Zqstop verdict ${day}\n--b\nContent-Type: text/html\n\n<p>Zqhtml</p>\n--b\nContent-Disposition: attachment; filename=Zqattachment.txt\n\nx\n--b--`,
  );

async function markedProject() {
  const bench = workbench();
  const { add, call, run, person, write } = bench;
  await add('office.mbox', officeMail(30));
  await add('Zqfile.mbox', Array.from({ length: 10 }, (_, at) => secretMail(at + 1)).join(''));
  await add(
    'patents.csv',
    'id,title,abstract,claims,assignee,inventor,Zqcolumn,label,legal status,description\nZqid/1,Zqtitle,lawsuit verdict Zqbody,Zqclaim,Zqapplicant,Zqinventor,Zqcell,Zqimported,Zqstatus,Zqdescription\n',
  );
  await run('import', { labels: [write('labels.csv', 'id,label\nZqid/1,Zqother\n')] });
  const open = await call('documents.find', { filter: { input: bench.path('office.mbox') } });
  const secret = await call('documents.find', { filter: { query: 'Zqsubject' } });
  await call('edit.renamePerson', { person: (await person('Zqrecipient')).id, name: 'Zqrenamed' });
  await call('edit.groupOwners', { owners: [(await person('Zqapplicant')).id], parent: 'Zqparent' });
  await call('edit.label', { documents: secret, label: 'Zqlabel' });
  await call('edit.label', { documents: open, label: 'plain' });
  await call('edit.tag', { filter: { documents: secret }, add: ['Zqtag'] });
  await call('edit.decide', { documents: [secret[1]], no: ['Zqtag too'] });
  await call('edit.typeNote', { document: secret[0], note: 'Zqremark' });
  await call('edit.saveSearch', { name: 'On Zqtitle', filter: { query: 'Zqsubject' } });
  await call('edit.addFinding', { document: secret[0], passage: 'Zqbody', note: 'Zqfinding' });
  await call('edit.setAside', {
    filter: { query: 'Zqsubject NOT Zqrule', since: Date.UTC(2002, 0, 10) },
    reason: 'Ask Zqreason',
  });
  await run('cluster', { k: 3, tree: 'topics' });
  await run('steer', { change: { action: 'remove-word', word: 'zqstop' } });
  const { run: id } = await run('steer', { change: { action: 'seed', words: ['zqseed', 'lawsuit'] } });
  const { cluster } = await call('documents.get', { id: secret[0] });
  await call('edit.cluster', { run: id, cluster, name: 'Zqname', note: 'Ask Zqnote' });
  await run('train', { model: 'logistic' });

  /** A PDF is the HTML printed and a PNG the SVG drawn, so what the browser is given stands for each. */
  const browser = { printPdf: (html) => Buffer.from(html), renderPng: (svg) => Buffer.from(svg) };
  async function exported(what: string, format: string, options = {}) {
    const { out } = await run(
      'export',
      { what, out: bench.path(`${what}.${format}`), ...options },
      { browser },
    );
    if (EXPORTS[what].target === 'folder') {
      const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((name) =>
        statSync(`${out}/${name}`).isFile(),
      );
      const text = files.map((name) => readFileSync(`${out}/${name}`, 'utf8')).join();
      rmSync(out, { recursive: true });
      expect(text).not.toMatch(/zqnote|zqremark/i);
      return text.replaceAll('=\n', '');
    }
    if (format === 'xlsx') {
      const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(out);
      return JSON.stringify(worksheets.map((sheet) => sheet.getSheetValues()));
    }
    if (format === 'zip' || format === 'docx')
      return (await readZip(out)).map(([name, bytes]) => `${name} ${bytes.toString()}`).join();
    const text = readFileSync(out, 'utf8');
    return format === 'mbox'
      ? text.replaceAll('=\n', '')
      : text.replace(/<meta name="skein-record".*/, recordInHtml(text) ?? '');
  }
  async function markersOf(kinds: string[], options = {}) {
    const found = {};
    for (const what of kinds) {
      for (const format of EXPORTS[what].formats) {
        const markers = markersIn(await exported(what, format, options));
        if (markers.length > 0) found[`${what}.${format}`] = markers;
      }
    }
    return found;
  }
  return { ...bench, open, markersOf };
}

test(
  'a marker in any field reaches no format from outside the scope, nor past pseudonyms',
  { timeout: 120_000 },
  async () => {
    const { call, run, open, markersOf } = await markedProject();
    const kinds = Object.keys(EXPORTS);
    // A work file holds what the analyst typed, the saved search included, but not a finding's passage.
    expect(await markersOf(['work'])).toEqual({
      'work.json': ['zqfinding', 'zqlabel', 'zqremark', 'zqsubject', 'zqtag', 'zqtitle'],
    });
    const published = kinds.filter((what) => what !== 'work');
    const everywhere = async (options) => markersIn(JSON.stringify(await markersOf(published, options)));
    expect(await everywhere({ notes: true })).toEqual(MARKERS);
    expect(await everywhere({})).toEqual(
      MARKERS.filter((marker) => !['zqnote', 'zqremark'].includes(marker)),
    );

    const marked = (await call('documents.find', { filter: {} })).filter((id) => !open.includes(id));
    const held = await call('documents.counts', { filter: { documents: marked }, facet: 'cluster' });
    const others = (await call('runs.get')).clusters
      .map(({ id }) => id)
      .filter((id) => !held.some(({ value }) => value === String(id)));
    const narrowable = kinds.filter((what) => what !== 'record');
    for (const filter of [{ documents: open.slice(0, 5) }, { clusters: others }])
      expect(await markersOf(narrowable, { filter, notes: true })).toEqual({});
    for (const omitText of [false, true])
      expect(
        await markersOf(['report', 'map'], { pseudonyms: true, omitText, notes: true, title: 'On Zqtitle' }),
      ).toEqual({});
    expect(
      await markersOf(['attachments', 'ties', 'domains', 'custodians', 'landscape'], { pseudonyms: true }),
    ).toEqual({});

    const { id: analysis } = await call('analyses.create', { name: 'Open', filter: { documents: open } });
    await run('cluster', { analysis, k: 2 });
    const unpredicted = narrowable.filter((what) => what !== 'predictions');
    expect(await markersOf(unpredicted, { analysis, notes: true })).toEqual({});

    await call('edit.decide', { documents: [open[0]], yes: ['Open'] });
    await run('train', { tag: ['Open'], query: 'Zqbody' });
    expect(await markersOf(['predictions'], { filter: { documents: open } })).toEqual({});
  },
);

test('a topic shows no word from outside the scope, nor past pseudonyms', async () => {
  const { add, call, run, path } = workbench();
  await add('office.mbox', officeMail(90).replace(/cargo|cider|usher/g, 'Zq$&'));
  await run('cluster', { k: 2, tree: 'topics' });
  const exported = async (what, name, options) =>
    readFileSync((await run('export', { what, out: path(name), ...options })).out, 'utf8');
  const report = (options) =>
    exported('report', 'r.html', { section: ['topics'], topicDepth: 2, ...options });
  const table = async (filter) =>
    JSON.parse(await exported('topics', 't.json', { filter })).filter(({ parent }) => parent !== null);
  const marked = (await table({})).find(({ keywords }) => /zq/i.test(keywords));
  expect(markersIn(await report({}))).not.toEqual([]);
  expect(markersIn(await report({ pseudonyms: true }))).toEqual([]);

  const filter = { query: 'NOT (Zqcargo OR Zqcider OR Zqusher)' };
  const { length } = await call('documents.find', {
    filter: { query: `${filter.query} topic:${marked.id}` },
  });
  const narrowed = await table(filter);
  expect(narrowed).toContainEqual(expect.objectContaining({ id: marked.id, size: length }));
  expect(narrowed.filter(({ keywords }) => keywords.length === 0)).toEqual([]);
  expect(markersIn(JSON.stringify(narrowed) + (await report({ filter })))).toEqual([]);
  await expect(report({ filter: { query: 'topic:999' } })).rejects.toThrow('no topic “999”');

  await call('edit.cluster', { run: 1, cluster: marked.id, name: 'Zqname', note: 'Ask Zqnote' });
  expect(await report({ notes: true })).toMatch(/Zqname.*Zqnote/s);
  expect(await report({ notes: false })).not.toContain('Zqnote');
  const outside = { not: { topic: marked.id } };
  expect(JSON.stringify(await table(outside)) + (await report({ filter: outside, notes: true }))).not.toMatch(
    /Zqname|Zqnote/,
  );
});

test('part of a cluster is exported with its own size, people, keywords and dots', async () => {
  const { call, run, path, clusterWith } = await clusteredOffice();
  const { id } = await clusterWith('cargo');
  const filter = { query: 'NOT cargo', clusters: [id] };
  const { length } = await call('documents.find', { filter });
  expect(length).toBeGreaterThan(0);
  const exported = async (what, name) =>
    readFileSync((await run('export', { what, out: path(name), filter })).out, 'utf8');
  expect(JSON.parse(await exported('clusters', 'c.json'))).toMatchObject([{ id, size: length, note: '' }]);
  for (const [what, name] of [
    ['tables', 't.json'],
    ['report', 'r.html'],
    ['terms', 't.csv'],
  ])
    expect(await exported(what, name)).not.toMatch(/cargo|Halvorsen/);
  expect((await exported('map', 'm.svg')).match(/h0/g)).toHaveLength(length);
  expect((await exported('text-matrix', 'x.mtx')).split('\n')[1].split(' ')[1]).toBe(String(length));
});

test('a cluster that was left out stays out when it is split or merged, in a project of format 1 too', async () => {
  const { call, run, clusterWith } = await clusteredOffice();
  await call('report.omitClusters', { run: 1, clusters: [(await clusterWith('cargo')).id] });
  const omittedDocuments = async (id) => {
    const { omitted } = await call('report.choices', { run: id });
    return (await call('documents.find', { filter: { run: id, clusters: omitted } })).length;
  };
  await run('steer', { run: 1, change: { action: 'split', cluster: (await clusterWith('cargo')).id } });
  await run('steer', { run: 1, change: { action: 'merge', clusters: [1, 2, 3] } });
  expect([await omittedDocuments(1), await omittedDocuments(2), await omittedDocuments(3)]).toEqual([
    20, 20, 60,
  ]);

  const old = workbench('test/formats/format-1.skein');
  const { id } = await old.call('runs.get');
  await old.call('report.omitClusters', { run: id, clusters: [1] });
  expect(await old.call('report.choices', { run: id })).toMatchObject({ omitted: [1], carriedOver: false });
});

test('a removal forgets the revealed words, and keeps the pseudonyms on and the cluster out', async () => {
  const { call, run, clusterWith } = await clusteredOffice();
  await call('report.choose', { options: { pseudonyms: true, reveal: ['cargo'] } });
  await call('report.omitClusters', { run: 1, clusters: [(await clusterWith('cargo')).id] });
  await run('remove', { filter: { documents: [1, 2] } });
  const { run: id } = await run('cluster', { k: 3 });
  expect(await call('report.choices', { run: id })).toMatchObject({
    options: { pseudonyms: true, reveal: [] },
    omitted: [(await clusterWith('cargo')).id],
  });
});
