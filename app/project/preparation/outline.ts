import { commonFrom } from '../../corpus/cleaning/repeats.ts';
import { extendHash } from '../../corpus/text/hash-index.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import { saveIdentities } from '../../store/people/identities.ts';
import { resolveCitations } from './citations.ts';
import { applyIdentities } from './identities.ts';
import { findCommonTags, readSubject } from '../../corpus/cleaning/subjects.ts';
import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import type { Posting } from '../../corpus/people/accounts.ts';
import { type Identity, inferIdentities } from '../../corpus/people/identities.ts';
import { isRecipient, type Participation, partiesOf, ROLES } from '../../corpus/people/participation.ts';
import { type Envelope, findThreads, NO_PARENT } from '../../corpus/threads/threads.ts';
import type { FamilyEvidence } from '../../protocol/families.ts';
import type { Task } from '../../protocol/progress.ts';
import type { DocumentKind, MailDetails, Role } from '../../protocol/records.ts';
import { readOutlines, readParties, saveRelations } from '../../store/preparation/outline.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { joinFamilies } from './families.ts';

/** Who wrote what, and what belongs together. Arrays go by row. */
export interface Outline {
  documents: Int32Array;
  isMail: Uint8Array;
  kinds: Set<DocumentKind>;
  dates: Float64Array;
  participation: Participation;
  identities: Identity[];
  /** The lowest row of the thread or family. */
  groups: Int32Array;
  /** By that row, why a family was inferred. */
  inferred: Map<number, FamilyEvidence>;
  /** The row that a message answers, or `NO_PARENT`. */
  parents: Int32Array;
  /** Equal for the messages that one person sent under much the same subject. */
  forms: Int32Array;
  /** By party id: the capitalised words of a person's name, or else empty. */
  ownNames: string[];
  /** Those that stand before many subjects. */
  subjectTags: string[];
  citations: SparseMatrix;
  tally: LinkTally;
  /** Undefined where everything is to be worked out anew. */
  earlier?: EarlierOutline;
}

/** As the last preparation left it. */
export interface EarlierOutline extends Pick<Outline, 'groups' | 'forms' | 'ownNames'> {
  /** The rows from here on are new. */
  rows: number;
  /** The earlier rows whose title, text, date or parties were written since, ascending. */
  edited: Int32Array;
}

/** The subjects of a form letter agree in this many letters. */
const FORM_LETTERS = 8;

type Message = Envelope & Posting & { row: number };

export async function outlineCorpus(
  project: Project,
  task: Task,
  _options = { anew: false },
): Promise<Outline> {
  await task.step({ stage: 'Identifying people' });
  const { spellings, keys, messages, ...outline } = project.read(() => ({
    ...readDocuments(project),
    spellings: readParties(project),
  }));
  const { documents, participation } = outline;
  const postings = new Array<Posting | undefined>(documents.length).fill(undefined);
  for (const message of messages) postings[message.row] = message;
  const identities = inferIdentities(spellings, participation, postings);

  await task.step({ stage: outline.kinds.has('patent') ? 'Finding families' : 'Finding threads' });
  fillInPeople(messages, participation, identities);
  const found = findThreads(messages, (index) => readBody(project, documents[messages[index].row]).text);
  const groups = new DisjointSets(documents.length);
  const parents = new Int32Array(documents.length).fill(NO_PARENT);
  messages.forEach(({ row }, index) => {
    groups.join(row, messages[found.threads[index]].row);
    if (found.parents[index] !== NO_PARENT) parents[row] = messages[found.parents[index]].row;
  });
  const inferred = await joinFamilies(project, documents, groups, task);
  const [isMail, forms] = [new Uint8Array(documents.length), new Int32Array(documents.length)];
  for (const message of messages) [isMail[message.row], forms[message.row]] = [1, formOf(message)];
  const ownNames = new Array<string>((spellings.at(-1)?.id ?? 0) + 1).fill('');
  for (const { party, ownName } of identities) ownNames[party] = ownName;
  const subjectTags = findCommonTags(
    messages.map(({ subject }) => subject),
    commonFrom(messages.length),
  );

  await task.step({ stage: 'Joining citations' });
  const { citations, ...tally } = resolveCitations(project, keys);
  return {
    ...outline,
    identities,
    groups: groups.roots(),
    inferred,
    parents,
    isMail,
    forms,
    ownNames,
    subjectTags,
    citations,
    tally,
  };
}

/** Call inside the transaction that commits the preparation. */
export function saveOutline(project: Project, outline: Outline): void {
  saveRelations(project, outline);
  saveIdentities(project, outline.identities);
  applyIdentities(project);
}

function formOf({ row, sender, subject }: Message): number {
  if (sender < 0) return row;
  const opening = subject.topic.replace(/\P{L}/gu, '').slice(0, FORM_LETTERS);
  return opening.split('').reduce((hash, letter) => extendHash(hash, letter.charCodeAt(0)), sender);
}

function readDocuments(
  project: Project,
): Pick<Outline, 'documents' | 'dates' | 'kinds' | 'participation'> & {
  keys: string[];
  messages: Message[];
} {
  const [documents, dates, parties, roles, offsets]: number[][] = [[], [], [], [], [0]];
  const [keys, messages]: [string[], Message[]] = [[], []];
  const kinds = new Set<DocumentKind>();
  for (const { id, key, kind, title, mail, ...stored } of readOutlines(project)) {
    const date = stored.date ?? NaN;
    const named = JSON.parse(stored.roles) as Role[];
    if (kind === 'mail')
      messages.push(toMessage(documents.length, title, date, mail, named.some(isRecipient)));
    documents.push(id);
    keys.push(key);
    kinds.add(kind);
    dates.push(date);
    // Someone in both To and Cc received it once.
    const recipients = new Set<number>();
    for (const [at, party] of (JSON.parse(stored.parties) as number[]).entries()) {
      if (isRecipient(named[at])) {
        if (recipients.has(party)) continue;
        recipients.add(party);
      }
      roles.push(ROLES.indexOf(named[at]));
      parties.push(party);
    }
    offsets.push(parties.length);
  }
  const participation = {
    offsets: new Int32Array(offsets),
    parties: new Int32Array(parties),
    roles: new Uint8Array(roles),
  };
  return {
    documents: new Int32Array(documents),
    dates: new Float64Array(dates),
    keys,
    kinds,
    participation,
    messages,
  };
}

function toMessage(
  row: number,
  title: string,
  date: number,
  mail: string | null,
  hasRecipients: boolean,
): Message {
  const {
    messageId,
    references = [],
    providerThread,
    listId,
    automatic = false,
  } = JSON.parse(mail ?? '{}') as Partial<MailDetails>;
  const subject = readSubject(title);
  // A list's archive has neither recipients nor a List-Id, but it has the list's tag.
  const list = listId ?? (hasRecipients ? '' : (subject.tags.at(0) ?? ''));
  const isReply = subject.relation !== 'new' || references.length > 0;
  return {
    row,
    subject,
    date,
    messageId,
    references,
    providerThread,
    list,
    automatic,
    isReply,
    sender: -1,
    recipients: [],
  };
}

function fillInPeople(messages: Message[], participation: Participation, identities: Identity[]): void {
  const personOf = new Map(identities.map(({ party, inferred }) => [party, inferred]));
  for (const message of messages) {
    const { sender = -1, recipients } = partiesOf(participation, message.row);
    message.sender = personOf.get(sender) ?? -1;
    message.recipients = recipients.map((party) => personOf.get(party) ?? -1);
  }
}
