import { join } from 'node:path';
import { keptSpans } from '../../app/corpus/cleaning/spans.ts';
import { prepareCorpus } from '../../app/project/preparation/prepare.ts';
import { createTask } from '../../app/project/task.ts';
import { readKeys } from '../../app/store/documents/documents.ts';
import { readBody, readRemoved } from '../../app/store/preparation/preparation.ts';
import { Project } from '../../app/store/project.ts';
import { type BenchOptions, mailIn, measureSkein, printTable } from './harness.ts';

const KINDS = ['quote', 'header', 'greeting', 'signature', 'footer', 'disclaimer', 'repeated', 'attachment'];

/** Phrases that betray each set's boilerplate. A few of their uses are ordinary prose. */
const SETS: Record<string, string[]> = {
  'enron-berkeley': ['-Original Message-', 'Forwarded by', 'intended recipient'],
  'enron-inboxes': [
    '-Original Message-',
    'intended recipient',
    'BlackBerry Wireless',
    'MSN Explorer',
    'To unsubscribe',
  ],
  'r-lists': ['mailman/listinfo/r-', 'alternative HTML version', 'was scrubbed', ' wrote:'],
};

export async function run({ data, scratch }: BenchOptions): Promise<void> {
  const [costs, shares, leftovers]: (string | number)[][][] = [[], [], []];
  for (const [name, phrases] of Object.entries(SETS)) {
    const path = join(scratch, `${name}.skein`);
    await measureSkein(['import', path, ...mailIn(join(data, name))]);
    const project = new Project(path);
    const [started, cpu] = [performance.now(), process.cpuUsage()];
    await prepareCorpus(project, createTask(), { anew: true });
    const { user, system } = process.cpuUsage(cpu);
    const seconds = [(performance.now() - started) / 1e3, (user + system) / 1e6];
    costs.push([name, readKeys(project).length, ...seconds.map((value) => value.toFixed(1))]);

    const { characters, removed, before, after } = tally(project, phrases);
    shares.push([name, ...removed.map((count) => `${((100 * count) / characters).toFixed(1)}%`)]);
    leftovers.push(...phrases.map((phrase, index) => [name, `\`${phrase}\``, before[index], after[index]]));
    project.close();
  }
  printTable('People, threads, cleaning and terms', ['Set', 'Messages', 'Seconds', 'CPU seconds'], costs);
  printTable('Share of the characters removed', ['Set', ...KINDS], shares);
  printTable('Messages that hold a phrase', ['Set', 'Phrase', 'As received', 'After cleaning'], leftovers);
}

function tally(project: Project, phrases: string[]) {
  const [removed, before, after] = [KINDS, phrases, phrases].map((list) => list.map(() => 0));
  let characters = 0;
  for (const { id } of readKeys(project)) {
    const [{ text }, spans] = [readBody(project, id), readRemoved(project, id)];
    const kept = keptSpans(text.length, spans).map(({ start, end }) => text.slice(start, end));
    characters += text.length;
    for (const { start, end, kind } of spans) removed[KINDS.indexOf(kind)] += end - start;
    phrases.forEach((phrase, index) => {
      before[index] += Number(text.includes(phrase));
      after[index] += Number(kept.some((part) => part.includes(phrase)));
    });
  }
  return { characters, removed, before, after };
}
