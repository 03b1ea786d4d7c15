// The ways in which something withheld could go out all the same.

import { readSubject } from '../../corpus/cleaning/subjects.ts';
import { lettersOf } from '../../corpus/mail/fingerprints.ts';
import { SMALL_PICTURE } from '../../protocol/attachments.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { readAttachmentRows, readAttachmentText } from '../../store/attachments/views.ts';
import {
  documentReader,
  readKeys,
  readParties,
  type StoredDocument,
} from '../../store/documents/documents.ts';
import { type HeldFile, listPlacesOfFiles } from '../../store/load-files/load-files.ts';
import type { Project } from '../../store/project.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { eachDocument, watched } from '../exporting/scope.ts';
import { notWritten, type Passage, passageFinder, tellingPassages } from './withheld-text.ts';
import { messagesInside, type Withheld } from './withholding.ts';

interface Leak {
  outgoing: number;
  withheld: number;
  /** Stands between the names of the two. */
  how: string;
}

const NAMED_LEAKS = 20;
const SHOWN_CHARACTERS = 80;
const DAY = 86_400_000;
/** A picture that so many conversations carry is somebody's letterhead. */
const THREADS_OF_A_LOGO = 3;
/** With fewer, one sender may well write the same twice. */
const LETTERS_OF_A_COPY = 40;
/** An earlier text of the same sender with this share of a withheld one's passages, and so many, is its draft. */
const DRAFT = { share: 0.8, passages: 10 };
const LOGO = /logo.*\.(?:png|jpe?g|gif|bmp|webp|svg)$/i;
const PICTURES = ['png', 'jpg', 'gif', 'bmp', 'webp'];

function attachedLeaks(project: Project, outgoing: Set<number>, withheld: Withheld): Leak[] {
  return [...outgoing].flatMap((document) =>
    messagesInside(project, document)
      .filter((inner) => withheld.has(inner))
      .map((inner) => ({ outgoing: document, withheld: inner, how: 'has attached to it' })),
  );
}

function isIncidental(places: HeldFile[]): boolean {
  const [{ type, bytes, reason, name }] = places;
  if (bytes === 0 || reason === SMALL_PICTURE || type === 'vcf') return true;
  if (LOGO.test(name)) return true;
  const mayBeStationery = PICTURES.includes(type) || /^att\d+\.(?:txt|html?)$/i.test(name);
  return mayBeStationery && new Set(places.map(({ thread }) => thread)).size >= THREADS_OF_A_LOGO;
}

function fileLeaks(project: Project, outgoing: Set<number>, withheld: Withheld): Leak[] {
  const byFile = Map.groupBy(listPlacesOfFiles(project, withheld.keys()), ({ file }) => file);
  return [...byFile.values()].flatMap((places) => {
    const source = places.find(({ document }) => withheld.has(document));
    if (!source || isIncidental(places)) return [];
    return places
      .filter(({ document }) => outgoing.has(document))
      .map(({ document, name }) => ({
        outgoing: document,
        withheld: source.document,
        how: `holds “${name}”, a file of`,
      }));
  });
}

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

/** Reads every document, since any earlier one may be where a withheld one took its words from. */
async function textLeaks(
  { project, task }: JobContext,
  outgoing: Set<number>,
  withheld: Withheld,
): Promise<Leak[]> {
  const kept = [...eachDocument(project, {}, Int32Array.from(withheld.keys()))];
  const sources = new Map<string, StoredDocument[]>();
  const sizes = new Map<StoredDocument, number>();
  for (const document of kept) {
    const passages = tellingPassages(document, readParties(project, document.id));
    sizes.set(document, passages.size);
    for (const words of passages) sources.set(words, [...(sources.get(words) ?? []), document]);
  }
  const find = passageFinder(new Set(sources.keys()));
  const copiesOf = copyFinder(project, kept);
  /** By passage, when somebody else first wrote it. */
  const firstWritten = new Map<string, number>();
  const suspects: (Leak & { words: string; since: number })[] = [];
  const leaks: Leak[] = [];

  const others = Int32Array.from(readKeys(project), ({ id }) => id).filter((id) => !withheld.has(id));
  for await (const document of watched(
    eachDocument(project, {}, others),
    task,
    'Looking for withheld text',
  )) {
    const { id, text, date, title, groupId } = document;
    const found = find(text);
    const quoted = found.length > 0 && document.mail ? notWritten(text) : [];
    const isQuoted = (passage: Passage): boolean =>
      quoted.some(({ start, end }) => start < passage.end && passage.start < end);
    const written = [...new Set(found.filter((passage) => !isQuoted(passage)).map(({ words }) => words))];
    const drafts = [
      ...Map.groupBy(
        written.flatMap((words) => sources.get(words) ?? []),
        (source) => source,
      ),
    ]
      .filter(
        ([source, { length }]) => length >= Math.max(DRAFT.passages, DRAFT.share * (sizes.get(source) ?? 0)),
      )
      .map(([source]) => source)
      .filter((source) => haveOneSender(project, source, document));
    const copies = [...copiesOf(document), ...drafts];
    if (date !== null && copies.length === 0)
      for (const words of written)
        firstWritten.set(words, Math.min(date, firstWritten.get(words) ?? Infinity));
    if (!outgoing.has(id)) continue;

    leaks.push(...copies.map((copy) => ({ outgoing: id, withheld: copy.id, how: 'is a copy of' })));
    const answers = (source: StoredDocument): boolean =>
      (groupId !== null && groupId === source.groupId) ||
      readSubject(title).topic === readSubject(source.title).topic;
    const suspect = (passage: Passage, within: string, place: string): void => {
      const shown = within
        .slice(passage.start, passage.end)
        .replace(/[\s>]+/g, ' ')
        .slice(0, SHOWN_CHARACTERS);
      for (const source of sources.get(passage.words) ?? [])
        if (passage.isLong || (isQuoted(passage) && answers(source)))
          suspects.push({
            outgoing: id,
            withheld: source.id,
            how: `quotes “${shown}”${place} from`,
            words: passage.words,
            since: source.date ?? -Infinity,
          });
    };
    for (const passage of found) suspect(passage, text, '');
    for (const attachment of document.mail ? readAttachmentRows(project, id) : []) {
      const inner = readAttachmentText(project, attachment);
      for (const passage of find(inner).filter(({ isLong }) => isLong))
        suspect(passage, inner, ` in “${attachment.name}”`);
    }
  }
  return [...leaks, ...suspects.filter(({ words, since }) => (firstWritten.get(words) ?? Infinity) >= since)];
}

/** `outgoing` includes the attached messages. */
export async function refuseLeaks(
  context: JobContext,
  outgoing: Set<number>,
  withheld: Withheld,
): Promise<void> {
  if (withheld.size === 0) return;
  const { project } = context;
  const all = [
    ...attachedLeaks(project, outgoing, withheld),
    ...(await textLeaks(context, outgoing, withheld)),
    ...fileLeaks(project, outgoing, withheld),
  ];
  const leaks = [...Map.groupBy(all, (leak) => leak.outgoing).values()].map(([first]) => first);
  if (leaks.length === 0) return;
  const read = documentReader(project, {});
  const nameOf = (document: number): string => `“${read(document).title}” (id:${read(document).key})`;
  const lines = leaks
    .slice(0, NAMED_LEAKS)
    .map((leak) => `${nameOf(leak.outgoing)} ${leak.how} the withheld ${nameOf(leak.withheld)}.`);
  const rest = leaks.slice(NAMED_LEAKS).map((leak) => `id:${read(leak.outgoing).key}`);
  if (rest.length > 0) lines.push(`The others are: ${rest.join(' OR ')}`);
  throw new SkeinError(
    'input',
    [
      `Nothing was written, since ${formatCount(leaks.length, 'document')} would give away what is withheld. Withhold each too, or leave it out.`,
      ...lines,
    ].join('\n'),
  );
}
