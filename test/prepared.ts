import { onTestFinished } from 'vitest';
import { keptSpans } from '../app/corpus/cleaning/spans.ts';
import { createRandom, randomInteger } from '../app/numeric/random.ts';
import { loadCorpus } from '../app/project/preparation/load.ts';
import { prepareCorpus } from '../app/project/preparation/prepare.ts';
import { createTask } from '../app/project/task.ts';
import type { DocumentRecord, MailDetails, Party, Role } from '../app/protocol/records.ts';
import { addDocument } from '../app/store/importing/add-document.ts';
import { readBody, readRemoved } from '../app/store/preparation/preparation.ts';
import { addSource, enterRecord } from '../app/store/importing/ledger.ts';
import { Project } from '../app/store/project.ts';

export interface Draft extends Partial<Omit<DocumentRecord, 'mail'>> {
  /** As `Name <address>`, a bare address or a bare name. */
  from?: string;
  to?: string[];
  day?: number;
  mail?: Partial<MailDetails>;
}

export function party(role: Role, spelled: string): Party {
  const [, name = '', address = ''] = /^(.*?) ?<(.*)>$/.exec(spelled) ?? [];
  if (address) return { role, name, address };
  return /[@/]/.test(spelled) ? { role, name: '', address: spelled } : { role, name: spelled, address: '' };
}

/** Drafts are mail unless they say otherwise. */
export function recordDrafts(project: Project, drafts: Draft[]) {
  const before = project.value<number>('SELECT count(*) FROM documents')!;
  const source = project.value<number>('SELECT id FROM sources') ?? addSource(project, 'drafts', 'drafts');
  drafts.forEach(({ from, to = [], day, mail, kind = 'mail', ...rest }, index) => {
    const number = before + index;
    const verdict = addDocument(
      project,
      {
        kind,
        id: `d${number}`,
        fingerprints: [],
        title: '',
        text: '',
        date: Date.UTC(2020, 0, 1) + (day ?? number / 24) * 86_400_000,
        parties: [...(from ? [party('from', from)] : []), ...to.map((name) => party('to', name))],
        cites: [],
        fields: {},
        mail: kind === 'mail' ? { references: [], attachments: [], ...mail } : undefined,
        ...rest,
      },
      source,
    );
    enterRecord(project, source, { source: 'drafts', position: String(number) }, verdict);
  });
}

export async function addDrafts(project: Project, drafts: Draft[]) {
  recordDrafts(project, drafts);
  await prepareCorpus(project, createTask());
}

/** A project in memory, in which the draft at each index has that row, and the id one higher. */
export async function prepared(drafts: Draft[]) {
  const project = new Project(undefined);
  onTestFinished(() => project.close());
  await addDrafts(project, drafts);
  const corpus = loadCorpus(project);
  const textOf = (row: number) => readBody(project, row + 1).text;
  return {
    project,
    corpus,
    spans: (row: number) => readRemoved(project, row + 1),
    /** The removed text of one kind, with white space and quote marks evened out. */
    removed: (row: number, kind: string) =>
      flatten(
        readRemoved(project, row + 1).flatMap((span) =>
          span.kind === kind ? textOf(row).slice(span.start, span.end) : [],
        ),
      ),
    kept: (row: number) =>
      flatten(
        keptSpans(textOf(row).length, readRemoved(project, row + 1)).map(({ start, end }) =>
          textOf(row).slice(start, end),
        ),
      ),
    /** The words that the models read in one row. */
    words: (row: number) =>
      Array.from(
        corpus.counts.indices.subarray(corpus.counts.offsets[row], corpus.counts.offsets[row + 1]),
        (term) => corpus.words[term],
      ).sort(),
  };
}

function flatten(parts: string[]) {
  return parts
    .join(' ')
    .replace(/[\s>]+/g, ' ')
    .trim();
}

/** A sentence of invented words, which no other seed gives. */
export function sentence(seed: number, words: number) {
  const random = createRandom(seed);
  const syllable = () => 'bdfgklmnprtvz'[randomInteger(random, 13)] + 'aiou'[randomInteger(random, 4)];
  const text = Array.from({ length: words }, () => syllable() + syllable() + syllable()).join(' ');
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

export function wrap(text: string, width: number, prefix = '') {
  return text
    .replace(new RegExp(`(\\S.{0,${width}})(?: |$)`, 'gm'), '$1\n')
    .trim()
    .replace(/^/gm, prefix);
}
