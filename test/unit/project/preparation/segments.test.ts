import { hash } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { judgeRepeats } from '../../../../app/corpus/cleaning/repeats.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { readCounts } from '../../../../app/project/preparation/counts.ts';
import { loadCorpus } from '../../../../app/project/preparation/load.ts';
import { prepareCorpus } from '../../../../app/project/preparation/prepare.ts';
import { createTask } from '../../../../app/project/task.ts';
import { selectRows } from '../../../../app/numeric/sparse.ts';
import { listSegments, loadSegment } from '../../../../app/store/preparation/segments.ts';
import { Project } from '../../../../app/store/project.ts';
import { addDrafts, type Draft, prepared, sentence } from '../../../prepared.ts';

/** Mail from small stocks of blocks, subjects and tags, so that each addition takes some across a threshold. */
function drafts(pick: (count: number) => number, count: number): Draft[] {
  return Array.from({ length: count }, () => ({
    from: `p${pick(4)}@mill.example`,
    day: pick(40),
    title: `${pick(2) ? 'Re: ' : ''}[tag${pick(30)}] ${sentence(pick(40), 2)}`,
    text: `${sentence(pick(1e6), 8)}\n\n> ${sentence(pick(50), 14)}\n\n${sentence(pick(50), 14)}\n\n${sentence(100 + pick(30), 22)}`,
  }));
}

function attach(project: Project, text: string, document: number) {
  const { lastInsertRowid: file } = project.run(
    "INSERT INTO files (sha256, bytes, type, outcome, characters) VALUES (?, 9, 'pdf', 'read', ?)",
    ...[hash('sha256', text, 'buffer'), text.length],
  );
  project.run('INSERT INTO file_texts (file, text) VALUES (?, ?)', file, text);
  project.run("INSERT INTO attachments (document, name, file) VALUES (?, 'f', ?)", document, file);
}

function resultOf(project: Project) {
  const { hash, terms, words, counts } = loadCorpus(project);
  const numbers = [counts.offsets, counts.indices, counts.values].map((array) => array.join());
  return { hash, terms, words, numbers, cleaning: project.rows('SELECT * FROM cleaning') };
}

function stoppedAt(project: Project, stage: string) {
  const stop = new AbortController();
  const onProgress = (progress: { stage: string }) => progress.stage === stage && stop.abort();
  return prepareCorpus(project, createTask({ signal: stop.signal, onProgress }));
}

/** The documents in the segments of this kind that `work` adds. */
async function readBy(project: Project, kind: 'shingles' | 'counts', work: () => Promise<unknown>) {
  const before = listSegments(project, kind);
  await work();
  return listSegments(project, kind)
    .filter((number) => !before.includes(number))
    .flatMap((number) => [...loadSegment<{ documents: Int32Array }>(project, kind, number).documents]);
}

test('additions, rewordings and stops end where one full pass does', async () => {
  const random = createRandom(21);
  const pick = (count: number) => randomInteger(random, count);
  const { project } = await prepared(drafts(pick, 60));
  for (let step = 0; step < 12; step++) {
    await addDrafts(project, drafts(pick, 1 + pick(3)));
    for (const stage of ['Finding repeated text', 'Counting words']) {
      project.run('UPDATE bodies SET text = ? WHERE document = ?', drafts(pick, 1)[0].text, 1 + pick(60));
      project.run('UPDATE documents SET date = date - 864e6 WHERE id = ?', 1 + pick(60));
      if (pick(2)) await expect(stoppedAt(project, stage)).rejects.toThrow('cancelled');
    }
    attach(project, sentence(200 + step, 30), 1 + pick(60));
    project.run('UPDATE file_texts SET text = ? WHERE file = ?', sentence(pick(50), 14), 1 + pick(step + 1));
    await prepareCorpus(project, createTask());
    const result = resultOf(project);
    const anew = async () => (await prepareCorpus(project, createTask(), { anew: true }), resultOf(project));
    expect(result, `step ${step}`).toEqual(await project.atomically(anew, { keep: false }));
  }
  const { counts } = readCounts(project, Int32Array.of(70, 3, 61));
  expect(counts).toEqual(selectRows(loadCorpus(project).counts, [69, 2, 60]));
});

test('an addition reads only what it changes, and a stopped preparation is not done again', async () => {
  const signed = (seed: number) => ({
    title: sentence(seed, 2),
    text: `${sentence(seed, 9)}\n\n${sentence(0, 25)}`,
  });
  const others = Array.from({ length: 30 }, (_, at) => ({ text: sentence(100 + at, 40) }));
  const { project, removed } = await prepared([signed(1), signed(2), ...others]);
  expect(await readBy(project, 'counts', () => addDrafts(project, [signed(3)]))).toEqual([1, 2, 33]);
  expect(removed(1, 'signature')).toBe(sentence(0, 25));
  expect(await readBy(project, 'counts', () => addDrafts(project, [signed(4)]))).toEqual([34]);

  project.run("UPDATE bodies SET text = 'Looms' WHERE document = 5");
  const stop = () => stoppedAt(project, 'Counting words').catch(() => undefined);
  expect(await readBy(project, 'shingles', stop)).toEqual([5]);
  expect(await readBy(project, 'counts', () => prepareCorpus(project, createTask()))).toEqual([]);
  expect(loadCorpus(project).words).toContain('Looms');
});

test('the words of a deleted file leave the dictionary', async () => {
  const project = new Project(undefined);
  onTestFinished(() => project.close());
  const holdsWord = () =>
    project.value('SELECT count(*) FROM arrays WHERE instr(data, ?)', Buffer.from('zeppelin', 'utf16le'))! >
    0;
  await addDrafts(project, [{ text: 'Looms' }]);
  attach(project, 'zeppelin', 1);
  await prepareCorpus(project, createTask());
  expect(holdsWord()).toBe(true);
  for (const table of ['attachments', 'files']) project.run(`DELETE FROM ${table}`);
  await prepareCorpus(project, createTask());
  expect(holdsWord()).toBe(false);
});

test('shingles are judged alike in one round and in many, and differ by any of their 47 bits', () => {
  const random = createRandom(5);
  const rows = Int32Array.from({ length: 200 }, (_, row) => row);
  const offsets = Int32Array.from({ length: 201 }, (_, row) => 10 * row);
  const hashes = new Int32Array(2000).map(() => Math.imul(randomInteger(random, 30), 0x9e3779b1));
  const tails = new Uint16Array(2000).map(() => 2184 * randomInteger(random, 30) + randomInteger(random, 2));
  const judge = (roundShingles: number) => {
    const flags = new Uint8Array(2000);
    const messages = { threads: rows, forms: rows, dates: new Float64Array(200), common: 3 };
    const read = () => [{ rows, offsets, hashes, tails }];
    const corpus = { ...messages, read, offsets, flags, changed: new Uint8Array(200) };
    return { rounds: [...judgeRepeats(corpus, undefined, roundShingles)].length, flags };
  };
  const { flags } = judge(2000);
  expect(judge(300)).toEqual({ rounds: 7, flags });
  const isAlone = (at: number) =>
    hashes.every(
      (hash, other) => other === at || hash !== hashes[at] || tails[other] >> 1 !== tails[at] >> 1,
    );
  expect(new Set(flags.filter((_, at) => isAlone(at)))).toEqual(new Set([0]));
  expect(new Set(flags).size).toBeGreaterThan(3);
});
