import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../app/protocol/errors.ts';
import { formatCount } from '../../app/wording/format.ts';
import { writeMail } from './generated-mail/write.ts';
import { writePatents } from './generated-patents.ts';
import { type BenchOptions, gigabytes, type Measurement, measureSkein, printTable } from './harness.ts';

const DEFAULT_MESSAGES = '200000,2000000';
const ADDED_MESSAGES = 1000;

/** What is kept beside a project, so that a later run can go on with it. */
interface Progress {
  steps: Partial<Record<string, Omit<Measurement, 'stdout'>>>;
  /** Records that the first import found. */
  found: number;
  /** Messages that were handed to later imports, none of which may be given twice. */
  added: number;
}

/** Each gives the arguments of its command. All files of one corpus begin with `base`. */
type Steps = Record<string, (base: string, progress: Progress) => string[]>;

/** Writes it unless it is there, and never leaves half of it. */
function ensureCorpus(folder: string, write: (folder: string) => void): string {
  if (existsSync(folder)) return folder;
  rmSync(`${folder}.part`, { recursive: true, force: true });
  write(`${folder}.part`);
  renameSync(`${folder}.part`, folder);
  return folder;
}

function commonSteps(write: (folder: string) => void, word: string): Steps {
  return {
    import(base) {
      // An import that went on from a stopped one would seem quick.
      for (const ending of ['', '-wal', '-shm']) rmSync(`${base}.skein${ending}`, { force: true });
      return ['import', `${base}.skein`, ensureCorpus(base, write)];
    },
    cluster: (base) => ['cluster', `${base}.skein`],
    search: (base) => ['search', `${base}.skein`, word],
    report(base) {
      rmSync(`${base}.html`, { force: true });
      return ['export', `${base}.skein`, '--what', 'report', '--out', `${base}.html`];
    },
  };
}

function mailSteps(messages: number): Steps {
  return {
    ...commonSteps((folder) => writeMail(folder, messages), 'california'),
    add(base, progress) {
      const first = messages + progress.added;
      progress.added += ADDED_MESSAGES;
      const next = ensureCorpus(`${base}-from-${first}`, (folder) =>
        writeMail(folder, ADDED_MESSAGES, first),
      );
      return ['import', `${base}.skein`, next];
    },
  };
}

function patentSteps(data: string, copies: number): Steps {
  return {
    ...commonSteps((folder) => writePatents(data, folder, copies), 'string'),
    train: (base) => ['train', `${base}.skein`, '--model', 'linked-rnn', '--epochs', '3'],
  };
}

function describe({ steps }: Progress, step: string): string {
  const [measured, whole] = [steps[step], steps.import];
  if (!measured) return 'not measured';
  const { seconds, cpuSeconds, peakBytes } = measured;
  const share = step === 'add' && whole ? `; 1/${Math.round(whole.seconds / seconds)} of the import` : '';
  return `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${gigabytes(peakBytes)}${share}`;
}

/** Runs the chosen steps, or else those that have no figure yet. One that fails stops only what needs it. */
async function measureSteps(base: string, steps: Steps, chosen?: string[]): Promise<Progress> {
  const fresh = (): Progress => ({ steps: {}, found: 0, added: 0 });
  const isKept = existsSync(`${base}.json`) && existsSync(`${base}.skein`);
  let progress = isKept ? (JSON.parse(readFileSync(`${base}.json`, 'utf8')) as Progress) : fresh();
  for (const [step, argumentsOf] of Object.entries(steps)) {
    if (chosen ? !chosen.includes(step) : progress.steps[step]) continue;
    if (step === 'import') progress = fresh();
    else if (!progress.steps.import) break;
    progress.steps[step] = undefined;
    try {
      const args = [...argumentsOf(base, progress), '--json'];
      writeFileSync(`${base}.json`, JSON.stringify(progress));
      const { stdout, ...measured } = await measureSkein(args);
      progress.steps[step] = measured;
      if (step === 'import') progress.found = JSON.parse(stdout).found;
      writeFileSync(`${base}.json`, JSON.stringify(progress));
      console.log(
        `${base}, ${step}: ${describe(progress, step)}; a project of ${gigabytes(statSync(`${base}.skein`).size)}`,
      );
    } catch (error) {
      console.log(`${base}, ${step} FAILED: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  return progress;
}

/** Of wall time, CPU time and memory. Up to 1, they grow no faster than n log n. */
function growth(small: Progress, large: Progress, step: string): string {
  const [before, after] = [small.steps[step], large.steps[step]];
  if (!before || !after) return '';
  const allowed = (large.found * Math.log(large.found)) / (small.found * Math.log(small.found));
  const measures = ['seconds', 'cpuSeconds', 'peakBytes'] as const;
  return measures.map((measure) => (after[measure] / before[measure] / allowed).toFixed(2)).join(', ');
}

function readSizes(list?: string): number[] {
  if (list !== undefined && !/^[1-9]\d*(?:,[1-9]\d*)*$/.test(list))
    throw new Error(`“${list}” is no list of sizes.`);
  return (
    list
      ?.split(',')
      .map(Number)
      .sort((a, b) => a - b) ?? []
  );
}

/**
 * `--messages=N,…` are the sizes of generated mail, and `--patents=N,…` how many copies of hep-th to dress as patents.
 * `--projects=FOLDER` keeps corpora, projects and figures: a later run does only what is missing, or `--steps=NAME,…`.
 */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  const { patents, messages = patents ? undefined : DEFAULT_MESSAGES, projects = scratch } = settings;
  const cases = [
    { name: 'mail', sizes: readSizes(messages), stepsOf: mailSteps },
    { name: 'patents', sizes: readSizes(patents), stepsOf: (copies: number) => patentSteps(data, copies) },
  ];
  const chosen = settings.steps?.split(',');
  const unknown = chosen?.find((step) => cases.every(({ stepsOf }) => !(step in stepsOf(0))));
  if (unknown !== undefined) throw new Error(`There is no step “${unknown}”.`);
  mkdirSync(projects, { recursive: true });
  for (const { name, sizes, stepsOf } of cases.filter(({ sizes }) => sizes.length > 0)) {
    const results: Progress[] = [];
    for (const size of sizes)
      results.push(await measureSteps(join(projects, `${name}-${size}`), stepsOf(size), chosen));
    const [small, ...larger] = results;
    printTable(
      `Generated ${name}: wall time, CPU time, peak memory, and their growth over that of n log n`,
      [
        'Step',
        ...results.map(({ found }) => formatCount(found)),
        ...larger.map(({ found }) => `Growth to ${formatCount(found)}`),
      ],
      Object.keys(stepsOf(0)).map((step) => [
        step,
        ...results.map((progress) => describe(progress, step)),
        ...larger.map((large) => growth(small, large, step)),
      ]),
    );
  }
}
