import { join } from 'node:path';
import { wordsOf } from '../../app/query/words.ts';
import { readKeys } from '../../app/store/documents/documents.ts';
import { readBody } from '../../app/store/preparation/preparation.ts';
import { Project } from '../../app/store/project.ts';
import { type BenchOptions, measure, measureSkein, median, printTable } from './harness.ts';

const TERMS = 200;
const REPEATS = 3;

/** Each joins its terms with OR. */
const QUERIES: Record<string, (words: string[]) => string> = {
  Words: (words) => words.join(' OR '),
  'Prefixes, `calif*`': (words) => words.map((word) => `${word.slice(0, 5)}*`).join(' OR '),
  'Slips, `word~`': (words) => words.map((word) => `${word}~`).join(' OR '),
  '100 pairs, `a w/5 b`': (words) =>
    words.flatMap((word, at) => (at % 2 ? `${words[at - 1]} w/5 ${word}` : [])).join(' OR '),
  '`(100 words) w/10 (100 words)`': (words) =>
    [words.slice(0, TERMS / 2), words.slice(TERMS / 2)]
      .map((half) => `(${half.join(' OR ')})`)
      .join(' w/10 '),
  '`own:(200 words)`': (words) => `own:(${words.join(' OR ')})`,
};

export async function run({ data, scratch }: BenchOptions): Promise<void> {
  const [folder, path] = [join(data, 'enron-inboxes'), join(scratch, 'inboxes.skein')];
  await measureSkein(['import', path, folder]);
  const words = chooseWords(path);
  const grep = await repeated(() =>
    measure('grep', ['-rliwF', ...words.flatMap((word) => ['-e', word]), folder]),
  );
  const rows = [['`grep -rliwF` on the raw files, words only', '', grep.seconds.toFixed(2), '1']];
  for (const [name, write] of Object.entries(QUERIES)) {
    const { seconds, stdout } = await repeated(() => measureSkein(['search', path, write(words), '--json']));
    rows.push([name, JSON.parse(stdout).total, seconds.toFixed(2), (seconds / grep.seconds).toFixed(2)]);
  }
  printTable(
    `A whole search command with ${TERMS} terms`,
    ['Query', 'Found', 'Seconds', 'Against grep'],
    rows,
  );
}

async function repeated(once: () => ReturnType<typeof measure>) {
  const runs = [];
  for (let turn = 0; turn < REPEATS; turn++) runs.push(await once());
  return { seconds: median(runs.map(({ seconds }) => seconds)), stdout: runs[0].stdout };
}

/** Every tenth of the 2,000 commonest words of five letters or more. */
function chooseWords(path: string): string[] {
  const project = new Project(path);
  const counts = new Map<string, number>();
  for (const { id } of readKeys(project))
    for (const word of new Set(wordsOf(readBody(project, id).text)))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  project.close();
  return [...counts]
    .filter(([word]) => /^[a-z]{5,}$/.test(word))
    .sort((a, b) => b[1] - a[1])
    .filter((_, rank) => rank % 10 === 9)
    .slice(0, TERMS)
    .map(([word]) => word);
}
