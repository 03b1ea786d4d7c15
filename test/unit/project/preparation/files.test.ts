import { hash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { tfidf } from '../../../../app/analysis/tfidf.ts';
import type { Corpus } from '../../../../app/project/preparation/corpus.ts';
import { loadCorpus } from '../../../../app/project/preparation/load.ts';
import { prepareCorpus } from '../../../../app/project/preparation/prepare.ts';
import { sentencesOf } from '../../../../app/project/preparation/sentences.ts';
import { createTask } from '../../../../app/project/task.ts';
import { type Draft, prepared, sentence } from '../../../prepared.ts';

interface Planted {
  rows: number[];
  text: string;
  type?: string;
  bytes?: number;
}

/** Thirty messages, each a thread of its own, and then some more. Even and odd rows each share a subject. */
function office(...more: Draft[]): Draft[] {
  const messages = Array.from({ length: 30 }, (_, row) => ({
    from: `p${row}@example.com`,
    title: sentence(1000 + row, 2),
    text: about(row % 2, row, 25),
  }));
  return [...messages, ...more];
}

function about(subject: number, seed: number, length: number) {
  const words = sentence(500 + subject, 61)
    .slice(0, -1)
    .toLowerCase()
    .split(' ');
  return Array.from({ length }, (_, at) => words[(seed * 7 + at * (seed + 1)) % 61]).join(' ') + '.';
}

async function plant(drafts: Draft[], files: Planted[]) {
  const { project, corpus: before } = await prepared(drafts);
  for (const [at, { rows, text, type = 'pdf', bytes = 20_000 }] of files.entries()) {
    const file = project.run(
      "INSERT INTO files (sha256, bytes, type, outcome, characters) VALUES (?, ?, ?, 'read', ?)",
      ...[hash('sha256', String(at), 'buffer'), bytes, type, text.length],
    ).lastInsertRowid;
    project.run('INSERT INTO file_texts (file, text) VALUES (?, ?)', file, text);
    for (const row of rows)
      project.run("INSERT INTO attachments (document, name, file) VALUES (?, 'f', ?)", row + 1, file);
  }
  await prepareCorpus(project, createTask());
  return { project, before, corpus: loadCorpus(project) };
}

/** The mean cosine of a row with the messages of each subject. */
function likeness({ counts }: Corpus, row: number) {
  const { offsets, indices, values } = tfidf(counts);
  const entries = (of: number) =>
    Array.from(
      indices.subarray(offsets[of], offsets[of + 1]),
      (term, at) => [term, values[offsets[of] + at]] as const,
    );
  const own = new Map(entries(row));
  const sums = [0, 0];
  for (let other = 0; other < 30; other++)
    for (const [term, value] of entries(other)) sums[other % 2] += (value * (own.get(term) ?? 0)) / 15;
  return sums;
}

function tiedSets(corpus: Corpus) {
  const { incidence, people } = corpus.hypergraph();
  return [...people.keys()]
    .filter((vertex) => people[vertex] < 0)
    .map((vertex) => [
      ...incidence.indices.subarray(incidence.offsets[vertex], incidence.offsets[vertex + 1]),
    ]);
}

const everyone = [...Array(30).keys()];

describe('attachments in the models', () => {
  it('puts a bare covering note with the subject of its file', async () => {
    const { before, corpus } = await plant(office({ text: 'See attached.' }), [
      { rows: [30], text: about(1, 40, 600) },
    ]);
    expect(likeness(before, 30)).toEqual([0, 0]);
    expect(likeness(corpus, 30)[0]).toBe(0);
    expect(likeness(corpus, 30)[1]).toBeGreaterThan(likeness(corpus, 1)[1]);
  });

  it.each([
    ['300 pages', [about(1, 40, 120_000)], 0.65],
    ['forty files', Array.from({ length: 40 }, (_, at) => about(1, at, 400)), 0.65],
    ['a grid of numbers', [`${about(1, 40, 3)}\t${'1024.50\t'.repeat(30)}\n`.repeat(2000)], 0.9],
  ])('keeps a message with its own subject under %s', async (_, texts, kept) => {
    const files = texts.map((text) => ({ rows: [30], text }));
    const { before, corpus } = await plant(office({ text: about(0, 33, 25) }), files);
    expect(likeness(corpus, 30)[0]).toBeGreaterThan(kept * likeness(before, 30)[0]);
    expect(likeness(corpus, 30)[1]).toBeGreaterThan(0);
  });

  it('is unchanged, down to its hash, by contact cards and logos', async () => {
    const { before, corpus } = await plant(office(), [
      { rows: [0, 1], type: 'vcf', text: 'Ann Lee, Director of Turbines' },
      { rows: [2, 3], type: 'png', text: '' },
    ]);
    expect(corpus.hash).toBe(before.hash);
  });

  it('takes no word or tie from a footer, even where each copy has its own link', async () => {
    const { before, corpus } = await plant(office(), [
      { rows: everyone, text: sentence(7, 40) },
      ...everyone.map((row) => ({ rows: [row], text: `${sentence(8, 20)} https://example.com/${row}` })),
    ]);
    expect(corpus.words).toEqual(before.words);
    expect(corpus.counts.values).toEqual(before.counts.values);
    expect(tiedSets(corpus)).toEqual([]);
  });

  it('ties the messages that carry one file, read or not', async () => {
    const { corpus } = await plant(office(), [
      { rows: [1, 4, 9], text: sentence(7, 400) },
      { rows: [2, 3], text: '' },
      { rows: [5], text: sentence(8, 400) },
    ]);
    expect(tiedSets(corpus).sort()).toEqual([
      [1, 4, 9],
      [2, 3],
    ]);
    expect(corpus.hypergraph({ style: 'plain' }).people.every((person) => person >= 0)).toBe(true);
  });

  it('gives a file up to half of the sentences, and at least a quarter', async () => {
    const prose = (seed: number) => Array.from({ length: 30 }, (_, at) => sentence(seed + at, 5)).join(' ');
    const { project } = await plant(office({ text: 'Turbines.' }, { text: prose(100) }), [
      { rows: [30, 31], text: prose(200) },
    ]);
    const attached = (id: number) => sentencesOf(project, id, 20).filter(({ field }) => field === 1);
    expect([attached(31).length, attached(32).length, sentencesOf(project, 32, 20).length]).toEqual([
      10, 5, 20,
    ]);
    expect(prose(200).slice(attached(31)[1].start, attached(31)[1].end)).toBe(sentence(201, 5));
  });
});
