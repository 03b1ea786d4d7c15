import { copyFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../app/wording/format.ts';
import { type BenchOptions, gigabytes, type Measurement, measureSkein, printTable } from './harness.ts';
import { writeMailbox, writeMailFolders, writePatents } from './large-corpora.ts';

/** `copies` of the real set make the small corpus and the large one. */
const CASES = {
  folders: { title: 'Mail in folders', write: writeMailFolders, copies: [1, 12], word: 'California' },
  mbox: {
    title: 'One mbox, with one person on every message and some to 5,000',
    write: writeMailbox,
    copies: [1, 12],
    word: 'California',
  },
  patents: { title: 'Patents with citations', write: writePatents, copies: [2, 11], word: 'string' },
};

async function measureSteps(name: keyof typeof CASES, input: string, scratch: string, keepAs?: string) {
  const project = join(scratch, 'scale.skein');
  const steps = {
    import: ['import', project, input],
    'cluster, k = 50': ['cluster', project, '--k', '50', '--no-map'],
    // Last, so that the later steps and the window have its tree.
    'cluster, the default': ['cluster', project, '--no-map'],
    map: ['export', project, '--what', 'map', '--out', join(scratch, 'map.svg')],
    topics: ['export', project, '--what', 'topics', '--out', join(scratch, 'topics.csv')],
    search: ['search', project, CASES[name].word],
    report: ['export', project, '--what', 'report', '--out', join(scratch, 'report.html')],
    ...(name === 'patents' && {
      'train LinkedRNN, 3 epochs': ['train', project, '--model', 'linked-rnn', '--epochs', '3'],
    }),
  };
  const measured: Record<string, Measurement> = {};
  for (const [step, args] of Object.entries(steps)) {
    measured[step] = await measureSkein([...args, '--json']);
    console.error(
      `${input}, ${step}: ${measured[step].seconds.toFixed(1)} s, ${gigabytes(measured[step].peakBytes)}`,
    );
  }
  const { found, kept, links } = JSON.parse(measured.import.stdout);
  const size = `${formatCount(found)} found, ${formatCount(kept)} kept, ${formatCount(links)} links, a project of ${gigabytes(statSync(project).size)}`;
  if (keepAs) copyFileSync(project, keepAs);
  rmSync(project);
  return { found, size, measured };
}

/**
 * `--cases=mbox,patents` runs only those, and `--corpora=FOLDER` keeps the derived corpora for next time.
 * `--projects=FOLDER` keeps each case's large project, for the benchmark `window`.
 */
export async function run({
  data,
  scratch,
  settings: { cases, corpora = scratch, projects },
}: BenchOptions): Promise<void> {
  mkdirSync(corpora, { recursive: true });
  if (projects) mkdirSync(projects, { recursive: true });
  for (const name of (cases?.split(',') ?? Object.keys(CASES)) as (keyof typeof CASES)[]) {
    const { title, write, copies } = CASES[name];
    const results = [];
    for (const count of copies) {
      const input = join(corpora, `${name}-${count}`);
      if (!existsSync(input)) write(data, input, count);
      results.push(await measureSteps(name, input, scratch, projects && join(projects, `${name}.skein`)));
    }
    const [small, large] = results;
    const growth = (before: number, after: number) =>
      `${(after / large.found / (before / small.found)).toFixed(2)}×`;
    const rows = Object.keys(small.measured).map((step) => {
      const [before, after] = [small.measured[step], large.measured[step]];
      const times = [before, after].map(({ seconds }) => `${seconds.toFixed(1)} s`);
      return [
        step,
        ...times,
        growth(before.seconds, after.seconds),
        gigabytes(before.peakBytes),
        gigabytes(after.peakBytes),
        growth(before.peakBytes, after.peakBytes),
      ];
    });
    printTable(title, ['Step', 'Small', 'Large', 'Time a record', 'Small', 'Large', 'Memory a record'], rows);
    console.log(`\nSmall: ${small.size}. Large: ${large.size}.`);
  }
}
