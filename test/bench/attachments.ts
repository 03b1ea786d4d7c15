import { existsSync, globSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { extractFile } from '../../app/corpus/attachments/extract.ts';
import { type BenchOptions, measure, median, printTable, python } from './harness.ts';

const RUNS = 3;
const PROCESS = join(import.meta.dirname, 'attachments-process.ts');
const PEER = join(import.meta.dirname, 'peers', 'attachments.py');
/** It takes one file at a time. */
const PDFTOTEXT = ['sh', '-ec', 'for file; do pdftotext -q "$file" -; done', 'sh'];

/** `--pdfs=FOLDER` names other PDFs, and `--pages=N` how many pages to read by repeating them. Needs Linux and Poppler. */
export async function run({ data, settings }: BenchOptions): Promise<void> {
  const samples = join(data, 'attachments');
  await printRecall(samples);

  const distinct = globSync(join(settings.pdfs ?? samples, '**/*.pdf')).sort();
  const once = await onOneCore([process.execPath, PROCESS, ...distinct]);
  const repeats = Math.ceil(Number(settings.pages ?? 2000) / once.pages);
  const files = Array.from({ length: repeats }, () => distinct).flat();
  const programs = {
    pdftotext: [...PDFTOTEXT, ...files],
    Skein: [process.execPath, PROCESS, ...files],
    'Python, pypdf': [python('pypdf'), PEER, ...files],
  };
  const rows = [];
  let bar = 0;
  for (const [name, command] of Object.entries(programs)) {
    const runs = [];
    for (let count = 0; count < RUNS; count++) runs.push(await onOneCore(command));
    const { pages, words } = runs[0];
    const speed = pages / median(runs.map(({ seconds }) => seconds));
    bar ||= speed;
    rows.push([name, pages, words, speed.toFixed(0), (speed / bar).toFixed(2)]);
  }
  printTable(
    `${distinct.length} PDFs read ${repeats} times on one core, start-up included; medians of ${RUNS} runs`,
    ['Program', 'Pages', 'Words', 'Pages a CPU second', 'To pdftotext'],
    rows,
  );
}

async function onOneCore(command: string[]): Promise<{ seconds: number; pages: number; words: number }> {
  const { stdout } = await measure('bash', ['-ec', 'taskset -c 0 "$@"; echo; times', 'bash', ...command], {
    LC_NUMERIC: 'C',
  });
  // The last line has the user and system time of the shell's children.
  const times = [
    ...stdout
      .trimEnd()
      .split('\n')
      .at(-1)!
      .matchAll(/(\d+)m([\d.]+)s/g),
  ];
  const seconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { seconds, pages: stdout.split('\f').length - 1, words: wordsOf(stdout).length };
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

async function printRecall(folder: string): Promise<void> {
  const rows = [];
  for (const name of globSync(join(folder, '*/*.*')).sort()) {
    const reference = name.replace(/\.\w+$/, '.txt');
    if (reference === name || !existsSync(reference)) continue;
    const { outcome, text } = await extractFile({ name, bytes: readFileSync(name) });
    if (outcome === 'needs-ocr') continue;
    const expected = new Set(wordsOf(readFileSync(reference, 'utf8')));
    const found = expected.intersection(new Set(wordsOf(text)));
    rows.push([relative(folder, name), expected.size, (found.size / expected.size).toFixed(3)]);
  }
  printTable(
    "Words of another extractor's text that Skein finds",
    ['File', 'Distinct words', 'Recall'],
    rows,
  );
}
