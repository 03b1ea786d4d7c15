import { hash } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyIdentities } from '../../../../app/project/preparation/identities.ts';
import { loadCorpus } from '../../../../app/project/preparation/load.ts';
import { outlineCorpus } from '../../../../app/project/preparation/outline.ts';
import { prepareCorpus } from '../../../../app/project/preparation/prepare.ts';
import { readPrepared } from '../../../../app/project/preparation/stored.ts';
import { findDocuments } from '../../../../app/project/search/selection.ts';
import { createTask } from '../../../../app/project/task.ts';
import { saveExtraction } from '../../../../app/store/attachments/extractions.ts';
import { Project } from '../../../../app/store/project.ts';
import { updateIndex } from '../../../../app/store/search/indexing.ts';
import { type Draft, recordDrafts, sentence, wrap } from '../../../prepared.ts';
import { tangledCorpus } from './tangled-corpus.ts';

const TABLES = ['preparation', 'identities', 'people', 'grouping', 'citations', 'cleaning'];
const QUERIES = ['indigo', '"privileged if you"', 'loom*', 'from:okoro', sentence(9001, 1).slice(0, -1)];

function resultsOf(project: Project) {
  const { terms, words, counts } = loadCorpus(project);
  const { arrays } = readPrepared(project, ['documents', 'dates', 'groups', 'parents', 'parties', 'roles']);
  const lists = { ...arrays, terms, words, indices: counts.indices, values: counts.values };
  return {
    ...Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.join()])),
    ...Object.fromEntries(TABLES.map((table) => [table, project.rows(`SELECT * FROM ${table}`)])),
    found: QUERIES.map((query) => findDocuments(project, { query }).join()),
  };
}

/** Attaches a file to an old or a new document. Where the file has another text than before, OCR has read it. */
function attach(project: Project, { document, file, text }) {
  const sql = 'INSERT OR IGNORE INTO files (id, sha256, bytes) VALUES (?, ?, 20000)';
  project.run(sql, file, hash('sha256', String(file), 'buffer'));
  saveExtraction(project, file, { type: 'pdf', outcome: 'read', reason: '', text });
  project.run("INSERT INTO attachments (document, name, file) VALUES (?, 'f', ?)", document, file);
}

async function prepareAnew(project: Project) {
  for (const index of ['document', 'party', 'attachment', 'file'])
    project.run(`INSERT INTO ${index}_search (${index}_search) VALUES ('delete-all')`);
  project.run('INSERT OR IGNORE INTO unindexed SELECT id FROM documents');
  project.run('INSERT OR IGNORE INTO unindexed_files SELECT file FROM file_texts');
  updateIndex(project);
  await prepareCorpus(project, createTask(), { anew: true });
}

/** These give the error's message, unless the preparation ended first. */
function stopAfter(project: Project, steps: number) {
  const step = () => (steps-- > 0 ? Promise.resolve() : Promise.reject(new Error('stopped')));
  return prepareCorpus(project, { ...createTask(), step }).catch(({ message }) => message);
}

async function fillDisk(project: Project, freePages: number) {
  project.run('VACUUM');
  project.value(`PRAGMA max_page_count = ${project.value<number>('PRAGMA page_count')! + freePages}`);
  const fault = await prepareCorpus(project, createTask()).catch(({ message }) => message);
  project.value('PRAGMA max_page_count = 1000000');
  return fault;
}

test.for([1, 2])(
  'any series of additions gives what preparing everything anew gives (seed %i)',
  async (seed) => {
    const { drafts, below, chance, pick, some } = tangledCorpus(seed);
    const projects = [new Project(undefined), new Project(undefined)];
    const [growing, oracle] = projects;
    onTestFinished(() => projects.forEach((project) => project.close()));

    const faults = new Set();

    for (const waiting = drafts(70, seed % 2 ? 0 : 16); waiting.length > 0;) {
      const batch = waiting.splice(0, pick([1, 1, 2, 3, 6, 20]));
      for (const project of projects) recordDrafts(project, batch);
      const documents = growing.column('SELECT id FROM documents');
      const files = some(1, () => ({
        document: pick(documents),
        file: 1 + below(4),
        text: sentence(9000 + below(3), 20),
      }));
      for (const project of projects) for (const file of files) attach(project, file);
      updateIndex(growing);
      // A preparation may be stopped at any step, or by a full disk, and the next then finishes its work.
      if (batch.length > 2) {
        faults.add(await (batch.length > 6 ? fillDisk(growing, below(2)) : stopAfter(growing, below(8))));
        if (waiting.length > 0 && chance(0.5)) continue;
      }
      await prepareCorpus(growing, createTask());
      await prepareAnew(oracle);
      expect(resultsOf(growing)).toEqual(resultsOf(oracle));

      if (!chance(0.1)) continue;
      const parties = growing.column('SELECT id FROM parties');
      const merge = [pick(parties), pick(parties)];
      for (const project of projects) {
        project.run('REPLACE INTO party_moves VALUES (?, ?)', ...merge);
        applyIdentities(project);
      }
    }
    faults.delete(undefined);
    expect(faults).toEqual(new Set(['stopped', 'database or disk is full']));
  },
);

const team = ['x', 'y', 'z'].map((user) => `${user}@kiln.example`);
const [ada, ben] = ['ada@mill.example', 'ben@mill.example'];
const long = sentence(1, 60);

// Chance seldom brings these about.
test.each<[string, string, Draft[], Draft]>([
  [
    'a List-Id makes an address a list',
    'people',
    [{ from: ada, to: ['guild@hall.example'] }],
    { mail: { listId: 'guild.hall.example' } },
  ],
  [
    'a shared contact turns out to be no person',
    'identities WHERE party != inferred',
    ['gil.hart', 'ghart'].map((user) => ({ from: `Gil Hart <${user}@kiln.example>`, to: team })),
    { mail: { listId: 'z.kiln.example' } },
  ],
  [
    'a name shows who answered',
    'grouping',
    [
      { title: 'Wool', from: ada, to: ['Ivy Chen <ivy.chen@mill.example>'] },
      { title: 'Re: Wool', from: '/o=mill/cn=ichen', to: [ada] },
    ],
    { from: 'Ivy Chen </o=mill/cn=ichen>' },
  ],
  [
    'a short quotation finds its source',
    'grouping',
    [{ title: 'Silk', from: ben, day: 2, text: 'Yes.\n\n> Is it dry yet?' }, { title: 'Silk' }],
    { title: 'Silk', from: ada, to: [ben], day: 1, text: 'Is it dry yet?' },
  ],
  [
    'a quoted message gets another subject',
    'grouping',
    [{ id: 'source', text: long }, { text: `Yes.\n\n${wrap(long, 60, '> ')}` }, {}],
    { id: 'source', title: 'Jute', text: long },
  ],
  [
    'a Message-ID turns out to be used twice',
    'grouping',
    [
      { title: 'Flax', from: ada, to: [ben], day: 0, mail: { messageId: 'f' } },
      { title: 'Flax', from: ada, to: [ben], day: 1 },
      { title: 'Re: Flax', from: ben, to: [ada], day: 2, mail: { references: ['f'] } },
    ],
    { title: 'Van', mail: { messageId: 'f' } },
  ],
  [
    'an ancestor gets its subject',
    'grouping',
    [
      { id: 'first', mail: { messageId: 'l' } },
      { title: 'Hemp (was: Linen prices)', mail: { references: ['l'] } },
    ],
    { id: 'first', title: 'Linen prices' },
  ],
])('earlier mail follows when %s', async (_, table, earlier, added) => {
  const project = new Project(undefined);
  onTestFinished(() => project.close());
  const outline = async (drafts: Draft[], anew = false) => {
    recordDrafts(project, drafts);
    await outlineCorpus(project, createTask(), { anew });
    return project.rows(`SELECT * FROM ${table}`);
  };
  const [before, after] = [await outline(earlier), await outline([added])];
  expect(after).not.toEqual(before);
  expect(after).toEqual(await outline([], true));
});

test('people and threads cost an addition no more texts and rows where more mail has its subject', async () => {
  const work = async (others: number) => {
    const project = new Project(undefined);
    onTestFinished(() => project.close());
    const note = (number: number) => ({
      from: `p${number}@mill.example`,
      to: [`q${number}@mill.example`],
      title: 'Dye',
      text: `Agreed.\n\n${sentence(number >> 1, 12).replace(/^/, number % 2 ? '> ' : '')}`,
    });
    recordDrafts(
      project,
      Array.from({ length: others }, (_, number) => note(number)),
    );
    await outlineCorpus(project, createTask());
    recordDrafts(project, [{ ...note(5000), text: sentence(5000, 12) }]);
    const [reads, written] = [vi.spyOn(project, 'row'), project.rowsWritten()];
    await outlineCorpus(project, createTask());
    return { reads: reads.mock.calls.length, written: project.rowsWritten() - written };
  };
  expect(await work(80)).toEqual(await work(20));
});
