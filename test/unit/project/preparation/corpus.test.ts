import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { transpose } from '../../../../app/numeric/sparse.ts';
import { mergePeople, renamePerson } from '../../../../app/project/people/edits.ts';
import type { Hypergraph } from '../../../../app/project/preparation/corpus.ts';
import { loadCorpus } from '../../../../app/project/preparation/load.ts';
import { prepareCorpus } from '../../../../app/project/preparation/prepare.ts';
import { sentencesOf } from '../../../../app/project/preparation/sentences.ts';
import { createTask } from '../../../../app/project/task.ts';
import { recordEdit } from '../../../../app/store/history/edits.ts';
import { countLinks } from '../../../../app/store/documents/overview.ts';
import { Project } from '../../../../app/store/project.ts';
import { addDrafts, type Draft, party, prepared, sentence } from '../../../prepared.ts';

const PAPERS: Draft[] = [
  {
    kind: 'text',
    id: '007',
    title: 'Looms',
    text: 'Weaving wool on looms.',
    cites: ['8', '007', 'elsewhere'],
  },
  { kind: 'text', id: '8', title: 'Dyes', text: 'Dyeing wool.', date: null, cites: ['7', '07'] },
  { kind: 'text', id: '9' },
];

describe('the corpus', () => {
  test('has a row for every document, and each citation once', async () => {
    const { corpus, project, words } = await prepared(PAPERS);
    expect([words(0), words(2)]).toEqual([['Weaving', 'looms', 'wool'], []]);
    expect(corpus.dates[1]).toBeNaN();
    const { offsets, indices, values } = corpus.citations;
    expect([[...offsets], [...indices], [...values]]).toEqual([
      [0, 1, 2, 2],
      [1, 0],
      [1, 1],
    ]);
    expect(countLinks(project)).toEqual({ links: 2, outsideLinks: 1 });
  });

  test('reads a new text as it read its own', async () => {
    const { counts, vectorise } = (await prepared(PAPERS)).corpus;
    const { indices, values } = vectorise('Looms\nWeaving wool on looms, and zeppelins.');
    expect([indices, values]).toEqual([counts.indices.subarray(0, 3), counts.values.subarray(0, 3)]);
  });

  test("loses the analyst's removed words in every form", async () => {
    const { project, corpus } = await prepared(PAPERS);
    recordEdit(project, 'Remove a word', [{ table: 'stop_words', key: 'LOOM', row: {} }]);
    const after = loadCorpus(project);
    expect(after.words).toEqual(corpus.words.filter((word) => word !== 'looms'));
    expect(after.counts.columns).toBe(after.words.length);
    expect(after.hash).not.toBe(corpus.hash);
    expect(sentencesOf(project, 1).flatMap(({ stems }) => stems)).toEqual(['weav', 'wool']);
  });

  test('can be narrowed to some documents', async () => {
    const part = loadCorpus((await prepared(PAPERS)).project, { documents: [3, 2] });
    expect([[...part.documents], [...part.groups], [...part.citations.indices]]).toEqual([
      [2, 3],
      [0, 1],
      [],
    ]);
  });

  test("leaves out the names of a message's own people, but not of others", async () => {
    const { words } = await prepared([
      { from: 'Ada Price <ada.price@mill.example>', text: 'Ada Price asks Brandt for a price.' },
    ]);
    expect(words(0)).toEqual(['Brandt', 'asks', 'price']);
  });

  test('may be empty, but must have been prepared', async () => {
    expect((await prepared([])).corpus.hypergraph().incidence.rows).toBe(0);
    expect(() => loadCorpus(new Project(undefined))).toThrow('no finished import');
  });

  test('is the same on any number of threads', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const drafts = Array.from({ length: 4100 }, (_, index) => ({
      text: `${sentence(index, 6)}\n\n> ${sentence(index >> 1, 6)}\n\n${sentence(index % 7, 25)}`,
    }));
    const results = [];
    for (const threads of ['1', '3']) {
      vi.stubEnv('SKEIN_THREADS', threads);
      const { corpus, spans } = await prepared(drafts);
      results.push([corpus.hash, spans(4099)]);
    }
    expect(results[1]).toEqual(results[0]);
    expect(results[0][1]).toHaveLength(2);
  });

  test('is left as it was by a cancelled preparation', async () => {
    const { project, corpus } = await prepared(PAPERS);
    const stop = new AbortController();
    const task = createTask({
      signal: stop.signal,
      onProgress: ({ stage }) => stage === 'Saving' && stop.abort(),
    });
    await expect(prepareCorpus(project, task)).rejects.toThrow('cancelled');
    expect(loadCorpus(project).hash).toBe(corpus.hash);
  });
});

test('sentences come title first, with their places in the original text', async () => {
  const text = 'Hi Ben,\nDr. Chen mended\nthe looms. Is it so? Order wool!\n\n-- \nAda, Larkfield Mills';
  const { project } = await prepared([{ title: 'Re: Broken looms', text }]);
  const [title, ...rest] = sentencesOf(project, 1);
  expect(title).toEqual({ stems: ['broken', 'loom'], field: 'title', start: 0, end: 16 });
  expect(rest.map(({ start, end }) => text.slice(start, end))).toEqual([
    'Dr. Chen mended\nthe looms.',
    'Order wool!',
  ]);
  expect(sentencesOf(project, 1, 2)).toHaveLength(2);
});

test("the analyst's merges and names outlive another import", async () => {
  const { project, corpus } = await prepared([
    { from: 'ada.okoro@mill.example' },
    { from: 'weaver@gmail.com' },
  ]);
  mergePeople(project, [1, 2]);
  renamePerson(project, 1, 'The weaver');
  expect(loadCorpus(project).hash).not.toBe(corpus.hash);
  await addDrafts(project, [{ from: 'Weaver <weaver@gmail.com>' }]);
  expect(project.column('SELECT name FROM people')).toEqual(['The weaver']);
  expect([...loadCorpus(project).hypergraph().incidence.indices]).toEqual([0, 1, 2]);
});

describe('the hypergraph', () => {
  /** The weights on one document, by address; `group` for a thread, family or class. */
  function weightsOn(project: Project, { incidence, people }: Hypergraph, row: number) {
    const { offsets, indices, values } = transpose(incidence);
    const nameOf = (vertex: number) =>
      project.value<string>('SELECT address FROM people WHERE id = ?', people[vertex]) ?? 'group';
    return Object.fromEntries(
      Array.from(indices.subarray(offsets[row], offsets[row + 1]), (vertex, at) => [
        nameOf(vertex).split('@')[0],
        Number(values[offsets[row] + at].toFixed(2)),
      ]),
    );
  }
  const crowd = (size: number) => Array.from({ length: size }, (_, index) => `p${index}@mill.example`);

  test("is Du 2018's when plain, and weakens owners, robots and mass mail by default", async () => {
    const mailbox = crowd(12).map((from) => ({ from, to: ['olga@mill.example'] }));
    const announcement = { from: 'ada@mill.example', to: crowd(500) };
    const robot = {
      parties: [
        party('from', 'noreply@shop.example'),
        party('to', 'ben@mill.example'),
        party('bcc', 'cleo@mill.example'),
      ],
    };
    const { project, corpus } = await prepared([robot, announcement, { to: crowd(20) }, ...mailbox]);
    const [plain, balanced] = [corpus.hypergraph({ style: 'plain', senderWeight: 2 }), corpus.hypergraph()];
    expect(weightsOn(project, plain, 0)).toEqual({ noreply: 2, ben: 1 });
    expect(Object.keys(weightsOn(project, plain, 1))).toHaveLength(501);
    expect(weightsOn(project, balanced, 0)).toEqual({ ben: 1, cleo: 1 });
    expect(weightsOn(project, balanced, 1)).toEqual({ ada: 1 });
    expect(weightsOn(project, balanced, 2).p0).toBe(0.5);
    expect(weightsOn(project, balanced, 3)).toEqual({ p0: 1, olga: 0.2 });
  });

  test('ties a post to whom it answers and to its thread', async () => {
    const { project, corpus } = await prepared([
      { from: 'ada@mill.example', title: 'Dye', mail: { messageId: 'a' } },
      { from: 'ben@mill.example', title: 'Dye', mail: { references: ['a'] } },
    ]);
    expect(weightsOn(project, corpus.hypergraph({ recipientWeight: 0.5 }), 1)).toEqual({
      ada: 0.5,
      ben: 1,
      group: 1,
    });
  });

  test('ties patents by class only where they have no citations', async () => {
    const patents = (cites: string[]): Draft[] =>
      ['D03D1/02', 'D03D1/04', 'C09B7/00'].map((symbol) => ({
        kind: 'patent',
        cites,
        patent: { claims: '', classes: [symbol] },
      }));
    expect([...(await prepared(patents([]))).corpus.hypergraph().incidence.indices]).toEqual([0, 1]);
    expect((await prepared(patents(['d0']))).corpus.hypergraph().incidence.rows).toBe(0);
  });
});
