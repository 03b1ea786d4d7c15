import { judgeRepeats, type ShingledMessage } from '../../corpus/cleaning/repeats.ts';
import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { surveyWording, type Wording } from '../../corpus/text/lexicon.ts';
import { TermCounter, type TermMatrix } from '../../corpus/text/vocabulary.ts';
import type { Task } from '../../protocol/progress.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { type PreparedFiles, prepareFiles } from './files.ts';
import type { Outline } from './outline.ts';
import { PassRunner } from './pass-runner.ts';
import type { Countable } from './passes.ts';

/** What it takes to read another text as the corpus was read. */
export interface TextSettings {
  wording: Wording;
  subjectTags: string[];
}

export interface PreparedText extends TermMatrix {
  settings: TextSettings;
  /** By row, as JSON. */
  spans: string[];
  files: PreparedFiles;
}

const SURVEY = { documents: 300, characters: 2000 };
/** The first claims define the invention, and the rest mostly repeat their words. */
export const CLAIM_CHARACTERS = 5000;
/** In a longer list of recipients, some Power or Price is sure to share a name with the subject. */
const NAMED_PARTIES = 12;

/** Two passes: the first finds what repeats across the mail, and the second cleans and counts. */
export async function prepareText(project: Project, outline: Outline, task: Task): Promise<PreparedText> {
  const { documents, subjectTags } = outline;
  await using runner = new PassRunner(documents.length);
  const settings = {
    wording: surveyWording(sampleTexts(project, documents), outline.kinds),
    subjectTags,
  };
  const shingleFlags = await judgeMessages(project, outline, runner, task);

  const counter = new TermCounter(settings.wording);
  const { termsOf, ...files } = await prepareFiles(project, outline, { counter, runner, task });
  const spans: string[] = [];
  for await (const counted of runner.run('count', readCountables(project, outline, settings, shingleFlags))) {
    counter.add(counted.bags, (row) => termsOf(spans.length + row));
    spans.push(...counted.spans);
    await task.step({ stage: 'Counting words', done: spans.length, total: documents.length });
  }
  return { ...counter.build(), settings, spans, files };
}

function* readCountables(
  project: Project,
  { documents, groups, participation, ownNames }: Outline,
  { subjectTags }: TextSettings,
  shingleFlagsByRow: Map<number, Uint8Array>,
): Generator<Countable> {
  const tags = new Set(subjectTags);
  const threadSizes = new Int32Array(documents.length);
  for (const group of groups) threadSizes[group]++;
  for (const [row, id] of documents.entries()) {
    const { title, text, claims } = readBody(project, id);
    const shingleFlags = shingleFlagsByRow.get(row);
    if (!shingleFlags) {
      yield { heading: `${title}\n${claims.slice(0, CLAIM_CHARACTERS)}`, headingWeight: 1, text, names: '' };
      continue;
    }
    const parties = participation.parties.subarray(
      participation.offsets[row],
      participation.offsets[row + 1],
    );
    yield {
      heading: blankSubjectTags(title, tags),
      headingWeight: threadSizes[groups[row]] ** -0.5,
      text,
      // A view would take the whole corpus's shingle flags along to a thread.
      shingleFlags: shingleFlags.slice(),
      names: Array.from(parties.subarray(0, NAMED_PARTIES), (party) => ownNames[party]).join(' '),
    };
  }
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

/** Each message's shingle flags, by row. */
async function judgeMessages(
  project: Project,
  { documents, isMail, dates, forms, groups }: Outline,
  runner: PassRunner,
  task: Task,
): Promise<Map<number, Uint8Array>> {
  const messages = Int32Array.from(documents.keys()).filter((row) => isMail[row]);
  const shingled: ShingledMessage[] = [];
  const texts = messages.values().map((row) => ({ text: readBody(project, documents[row]).text }));
  for await (const batch of runner.run('shingle', texts)) {
    for (const hashes of batch) {
      const row = messages[shingled.length];
      const date = Number.isNaN(dates[row]) ? Infinity : dates[row];
      shingled.push({ hashes, thread: groups[row], form: forms[row], date });
    }
    await task.step({ stage: 'Finding repeated text', done: shingled.length, total: messages.length });
  }
  return new Map(judgeRepeats(shingled).map((shingleFlags, index) => [messages[index], shingleFlags]));
}
