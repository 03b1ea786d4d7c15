import { commonFrom, judgeRepeats, type ShingledMessage } from '../../corpus/cleaning/repeats.ts';
import { blankSubjectTags, findCommonTags } from '../../corpus/cleaning/subjects.ts';
import { extendHash } from '../../corpus/text/hash-index.ts';
import { surveyWording, type Wording } from '../../corpus/text/lexicon.ts';
import { TermCounter, type TermMatrix } from '../../corpus/text/vocabulary.ts';
import { WorkerPool } from '../../corpus/worker-pool.ts';
import { numericBackend } from '../../numeric/backend.ts';
import type { Task } from '../../protocol/progress.ts';
import { readBody } from '../../store/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Message, Outline } from './outline.ts';
import { type Countable, PASSES, type Passes, TEXT_WORKER_URL } from './text-worker.ts';

/** What it takes to read another text as the corpus was read. */
export interface TextSettings {
  wording: Wording;
  subjectTags: string[];
}

export interface PreparedText extends TermMatrix {
  settings: TextSettings;
  /** By row, as JSON. */
  spans: string[];
}

const BATCH = { characters: 4_000_000, documents: 4000 };
/** Below this many documents, starting threads takes longer than the work. */
const THREADED_FROM = 4000;
const SURVEY = { documents: 300, characters: 2000 };
/** The first claims define the invention, and the rest mostly repeat their words. */
const CLAIM_CHARACTERS = 5000;
/** In a longer list of recipients, some Power or Price is sure to share a name with the subject. */
const NAMED_PARTIES = 12;

/** Two passes: the first finds what repeats across the mail, and the second cleans and counts. */
export async function prepareText(project: Project, outline: Outline, task: Task): Promise<PreparedText> {
  const { documents, messages } = outline;
  const threads = documents.length < THREADED_FROM ? 1 : numericBackend().threads;
  await using pool = new WorkerPool(TEXT_WORKER_URL, threads);
  const runner = { pool, threads, task };

  const subjectTags = findCommonTags(
    messages.map(({ subject }) => subject),
    commonFrom(messages.length),
  );
  const settings = { wording: surveyWording(sampleTexts(project, documents), outline.kinds), subjectTags };
  const verdicts = await judgeMessages(project, outline, runner);
  const counter = new TermCounter(settings.wording);
  const spans: string[] = [];
  const tags = new Set(subjectTags);
  const namesOn = createNameLister(outline);
  const read = (row: number): Countable => {
    const { title, text, claims } = readBody(project, documents[row]);
    const shown = verdicts.has(row) ? blankSubjectTags(title, tags) : title;
    // A view would take the whole corpus's verdicts along to a thread.
    return {
      heading: `${shown}\n${claims.slice(0, CLAIM_CHARACTERS)}`,
      text,
      verdicts: verdicts.get(row)?.slice(),
      names: verdicts.has(row) ? namesOn(row) : '',
    };
  };
  for await (const counted of runPass(
    runner,
    'count',
    batchesOf(documents.keys(), read, ({ heading, text }) => heading.length + text.length),
  )) {
    counter.add(counted.bags);
    spans.push(...counted.spans);
    await task.step({ stage: 'Counting words', done: spans.length, total: documents.length });
  }
  return { ...counter.build(), settings, spans };
}

function createNameLister({ participation, identities }: Outline): (row: number) => string {
  const names = new Map(identities.map(({ party, ownName }) => [party, ownName]));
  const { offsets, parties } = participation;
  return (row) =>
    Array.from(
      parties.subarray(offsets[row], Math.min(offsets[row + 1], offsets[row] + NAMED_PARTIES)),
      (party) => names.get(party),
    ).join(' ');
}

function sampleTexts(project: Project, documents: Int32Array): string[] {
  const stride = Math.ceil(documents.length / SURVEY.documents);
  return Array.from(
    documents.filter((_, row) => row % stride === 0),
    (id) => {
      const { title, text } = readBody(project, id);
      return `${title}\n${text}`.slice(0, SURVEY.characters);
    },
  );
}

/** Each message's verdicts, by row. */
async function judgeMessages(
  project: Project,
  outline: Outline,
  runner: Runner,
): Promise<Map<number, Uint8Array>> {
  const { documents, messages, groups } = outline;
  const shingled: ShingledMessage[] = [];
  const texts = batchesOf(
    messages,
    ({ row }) => readBody(project, documents[row]).text,
    (text) => text.length,
  );
  for await (const batch of runPass(runner, 'shingle', texts)) {
    for (const hashes of batch) {
      const message = messages[shingled.length];
      const date = Number.isNaN(message.date) ? Infinity : message.date;
      shingled.push({ hashes, thread: groups[message.row], form: formOf(message), date });
    }
    await runner.task.step({ stage: 'Finding repeated text', done: shingled.length, total: messages.length });
  }
  return new Map(judgeRepeats(shingled).map((verdicts, index) => [messages[index].row, verdicts]));
}

function formOf({ sender, subject }: Message): number {
  const opening = subject.topic.replace(/\P{L}/gu, '').slice(0, 8);
  return opening.split('').reduce((hash, letter) => extendHash(hash, letter.charCodeAt(0)), sender);
}

function* batchesOf<Key, Item>(
  keys: Iterable<Key>,
  read: (key: Key) => Item,
  lengthOf: (item: Item) => number,
): Generator<Item[]> {
  let [batch, characters]: [Item[], number] = [[], 0];
  for (const key of keys) {
    const item = read(key);
    characters += lengthOf(item);
    if (batch.push(item) < BATCH.documents && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

interface Runner {
  pool: WorkerPool;
  threads: number;
  task: Task;
}

/** Yields the answers in the order of the batches, and keeps only a few under way. */
async function* runPass<Pass extends keyof Passes>(
  { pool, threads }: Runner,
  pass: Pass,
  batches: Iterable<Parameters<Passes[Pass]>[0]>,
): AsyncGenerator<ReturnType<Passes[Pass]>> {
  const underWay: Promise<unknown>[] = [];
  for (const batch of batches) {
    underWay.push(
      threads > 1 ? pool.request({ pass, batch }) : Promise.resolve(PASSES[pass](batch as never)),
    );
    if (underWay.length >= 2 * threads) yield (await underWay.shift()) as ReturnType<Passes[Pass]>;
  }
  for (const answer of underWay) yield (await answer) as ReturnType<Passes[Pass]>;
}
