// The outgoing documents that copy or quote a withheld one.

import { readSubject } from '../../corpus/cleaning/subjects.ts';
import { lettersOf } from '../../corpus/mail/fingerprints.ts';
import { foldedWords } from '../../corpus/overlap/passages.ts';
import type { Span } from '../../protocol/documents.ts';
import { readAttachmentRows, readAttachmentText } from '../../store/attachments/views.ts';
import { readKeys, readParties, type StoredDocument } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import type { JobContext } from '../context.ts';
import { eachDocument, watched } from '../exporting/scope.ts';
import {
  notWritten,
  openingsOfRuns,
  type Passage,
  passageFinder,
  quotedText,
  signaturesIn,
  tellingPassages,
  writtenParts,
} from './withheld-text.ts';
import type { Withheld } from './withholding.ts';

export interface Leak {
  outgoing: number;
  withheld: number;
  /** Stands between the names of the two. */
  how: string;
  /** The words, or the file's hash. It is absent where the withheld document itself would go out. */
  shared?: { words: string[] } | { sha256: string };
}

const SHOWN_CHARACTERS = 400;
const DAY = 86_400_000;
/** With fewer, one sender may well write the same twice. */
const LETTERS_OF_A_COPY = 40;
/** An earlier text of the same sender with this share of a withheld one's passages, and so many, is its draft. */
const DRAFT = { share: 0.8, passages: 10 };
const CONTACT_CARD = /\.vcf$/i;

const overlapsAny = (span: Span, others: Span[]): boolean =>
  others.some(({ start, end }) => start < span.end && span.start < end);

function haveOneSender(project: Project, ...documents: StoredDocument[]): boolean {
  const senders = documents.map(({ id }) => readParties(project, id).find(({ role }) => role === 'from'));
  return (
    new Set(senders.map((sender) => (sender?.address === '' ? sender.name : sender?.address))).size === 1
  );
}

/** Gives the withheld documents that one is another version of. */
function copyFinder(
  project: Project,
  withheld: StoredDocument[],
): (document: StoredDocument) => StoredDocument[] {
  const byId = Map.groupBy(
    withheld.filter(({ mail }) => mail?.messageId),
    ({ mail }) => mail?.messageId,
  );
  const byText = Map.groupBy(withheld, ({ text }) => lettersOf(text));
  return (document) => {
    const letters = lettersOf(document.text);
    const isNear = ({ title, date }: StoredDocument): boolean =>
      title === document.title && Math.abs((date ?? 0) - (document.date ?? 0)) < DAY;
    const isSameText = (other: StoredDocument): boolean =>
      letters.length >= LETTERS_OF_A_COPY
        ? haveOneSender(project, other, document) || isNear(other)
        : other.date === document.date && isNear(other) && haveOneSender(project, other, document);
    return [
      ...(byId.get(document.mail?.messageId) ?? []).filter(isNear),
      ...(byText.get(letters) ?? []).filter(isSameText),
    ];
  };
}

/** A withheld document that has a passage. */
interface Source {
  document: StoredDocument;
  part: 'written' | 'quoted' | 'file';
  /** Stands before its name. */
  place: string;
}

interface NamedText {
  name: string;
  text: string;
}

/** A passage of an outgoing document, or of one of its files, that a withheld one has. */
interface Suspect extends Span {
  outgoing: number;
  within: { name?: string; text: string };
  words: string;
  source: Source;
}

/** Joins the passages that overlap, so that the analyst sees how long a quotation is. */
function quotationsOf(suspects: Suspect[]): Leak[] {
  const quotations: Suspect[] = [];
  const latest = new Map<Source, Suspect>();
  for (const suspect of suspects) {
    const last = latest.get(suspect.source);
    if (last?.within === suspect.within && suspect.start <= last.end)
      last.end = Math.max(last.end, suspect.end);
    else {
      const quotation = { ...suspect };
      quotations.push(quotation);
      latest.set(suspect.source, quotation);
    }
  }
  return quotations.map(({ outgoing, within: { name, text }, start, end, source }) => {
    const whole = text.slice(start, end).replace(/[\s>]+/g, ' ');
    const words = foldedWords(whole);
    const shown =
      whole.length > SHOWN_CHARACTERS
        ? `“${whole.slice(0, SHOWN_CHARACTERS)}…” (${words.length} words)`
        : `“${whole}”`;
    return {
      outgoing,
      withheld: source.document.id,
      how: `quotes ${shown}${name === undefined ? '' : ` in “${name}”`} ${source.place}`,
      shared: { words },
    };
  });
}

function fileTextsOf(project: Project, { id, mail }: StoredDocument): NamedText[] {
  return (mail ? readAttachmentRows(project, id) : []).map((file) => ({
    name: file.name,
    text: readAttachmentText(project, file),
  }));
}

/** By passage, its sources; and by document, how many passages it wrote. */
function indexPassages(
  project: Project,
  withheld: StoredDocument[],
): { sources: Map<string, Source[]>; sizes: Map<StoredDocument, number> } {
  const sources = new Map<string, Source[]>();
  const sizes = new Map<StoredDocument, number>();
  for (const document of withheld) {
    const parties = readParties(project, document.id);
    const add = (parts: string[], source: Source): number => {
      const passages = tellingPassages(parts, parties);
      for (const words of passages) sources.set(words, [...(sources.get(words) ?? []), source]);
      return passages.size;
    };
    sizes.set(document, add(writtenParts(document), { document, part: 'written', place: 'from' }));
    if (document.mail)
      add([quotedText(document.text)], { document, part: 'quoted', place: 'from an earlier message in' });
    for (const { name, text } of fileTextsOf(project, document))
      if (!CONTACT_CARD.test(name))
        add([text], { document, part: 'file', place: `from “${name}”, a file of` });
  }
  return { sources, sizes };
}

/** Reads every document, since any earlier one may be where a withheld one took its words from. */
export async function textLeaks(
  { project, task }: JobContext,
  outgoing: Set<number>,
  withheld: Withheld,
): Promise<Leak[]> {
  const kept = [...eachDocument(project, {}, Int32Array.from(withheld.keys()))];
  const { sources, sizes } = indexPassages(project, kept);
  const find = passageFinder(new Set(sources.keys()));
  const copiesOf = copyFinder(project, kept);
  const writersOf = (words: string): StoredDocument[] =>
    (sources.get(words) ?? []).flatMap(({ document, part }) => (part === 'written' ? document : []));
  /** By passage, when somebody else first wrote it, and when they first had it in any way. */
  const [firstWritten, firstHeld] = [new Map<string, number>(), new Map<string, number>()];
  const signatures = new Set<string>();
  const suspects: Suspect[] = [];
  const leaks: Leak[] = [];

  const others = Int32Array.from(readKeys(project), ({ id }) => id).filter((id) => !withheld.has(id));
  for await (const document of watched(
    eachDocument(project, {}, others),
    task,
    'Looking for withheld text',
  )) {
    const { id, text, date, title, groupId } = document;
    const found = find(text);
    const files = fileTextsOf(project, document).map((file) => ({
      ...file,
      passages: find(file.text).filter(({ isLong }) => isLong),
    }));
    const quoted = found.length > 0 && document.mail ? notWritten(text) : [];
    const isQuoted = (passage: Passage): boolean => overlapsAny(passage, quoted);
    const written = [...new Set(found.filter((passage) => !isQuoted(passage)).map(({ words }) => words))];
    const drafts = [...Map.groupBy(written.flatMap(writersOf), (source) => source)]
      .filter(
        ([source, { length }]) => length >= Math.max(DRAFT.passages, DRAFT.share * (sizes.get(source) ?? 0)),
      )
      .map(([source]) => source)
      .filter((source) => haveOneSender(project, source, document));
    const copies = [...copiesOf(document), ...drafts];
    if (date !== null && copies.length === 0) {
      const enter = (first: Map<string, number>, words: string): unknown =>
        first.set(words, Math.min(date, first.get(words) ?? Infinity));
      for (const words of written) enter(firstWritten, words);
      for (const { words } of [...found, ...files.flatMap(({ passages }) => passages)])
        enter(firstHeld, words);
    }
    const signed = found.length > 0 ? signaturesIn(document) : [];
    for (const passage of found) if (overlapsAny(passage, signed)) signatures.add(passage.words);
    if (!outgoing.has(id)) continue;

    leaks.push(...copies.map((copy) => ({ outgoing: id, withheld: copy.id, how: 'is a copy of' })));
    const answers = (source: StoredDocument): boolean =>
      (groupId !== null && groupId === source.groupId) ||
      readSubject(title).topic === readSubject(source.title).topic;
    const gives = (passage: Passage, source: Source, opensRun: boolean): boolean =>
      source.part === 'quoted'
        ? opensRun || (passage.isLong && answers(source.document))
        : passage.isLong || (isQuoted(passage) && answers(source.document));
    for (const { passages, ...within } of [{ text, passages: found }, ...files]) {
      const runEnds = openingsOfRuns(passages);
      for (const passage of passages) {
        const { start, words } = passage;
        for (const source of sources.get(words) ?? []) {
          const end = (source.part === 'quoted' ? runEnds.get(passage) : undefined) ?? passage.end;
          if (gives(passage, source, runEnds.has(passage)))
            suspects.push({ outgoing: id, within, start, end, words, source });
        }
      }
    }
  }

  const isOrigin = ({ document, part }: Source, words: string): boolean =>
    (part === 'written' || !signatures.has(words)) &&
    ((part === 'written' ? firstWritten : firstHeld).get(words) ?? Infinity) >= (document.date ?? -Infinity);
  return [...leaks, ...quotationsOf(suspects.filter(({ source, words }) => isOrigin(source, words)))];
}
