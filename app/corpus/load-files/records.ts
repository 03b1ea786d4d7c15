// From a family of rows, and the files that they name, to documents.

import { MAX_MESSAGE_BYTES, MAX_MESSAGE_NESTING } from '../../protocol/limits.ts';
import { ATTACHMENT_NUMBERS, DOCUMENT_TYPES } from '../../protocol/load-files.ts';
import type { DocumentRecord, Entry, Origin, Party } from '../../protocol/records.ts';
import type { FileReaders } from '../attachments/file-readers.ts';
import { decodeFile } from '../attachments/formats/text.ts';
import { packBytes } from '../attachments/pack.ts';
import { idOfFile } from '../loose/record.ts';
import { looksLikeBrokenMessage } from '../mail/broken-headers.ts';
import { parseRaw } from '../mail/entries.ts';
import { looksLikeMessage } from '../mail/headers.ts';
import type { Parsed } from '../mail/items.ts';
import { messageIds } from '../mail/message.ts';
import { isMsg } from '../mail/outlook/signatures.ts';
import { distinctParties, MAIL_ROLES } from '../mail/parties.ts';
import { megabytes, reasonOf } from '../sources/faults.ts';
import { originOf } from '../tables/table.ts';
import type { LoadFile } from './columns.ts';
import { partiesIn } from './people.ts';
import type { LoadRow } from './rows.ts';
import type { Volume } from './volume.ts';

type DocumentEntry = Extract<Entry, { type: 'document' }>;
type AttachedFile = NonNullable<DocumentRecord['files']>[number];

export interface Reading extends LoadFile {
  volume: Volume;
  readers: FileReaders;
  /** Hears of each file that a row names and that was not read. */
  report: (row: LoadRow, problem: string) => void;
}

/** A row with what its files hold. */
interface Opened extends LoadRow {
  name: string;
  text?: string;
  native?: Buffer;
  isMessage: boolean;
  nativeIsMessage: boolean;
  problems: string[];
}

const oneLine = (cell: string): string => cell.replace(/\s*\n\s*/g, ' ');
const listIn = (cell: string): string[] => cell.split(/\s*[;\n]\s*/).filter(Boolean);
const isOwnExport = ({ mapping }: Reading): boolean => mapping.exact !== undefined;

async function readFile({ volume }: Reading, written: string): Promise<Buffer | string> {
  const found = volume.find(written);
  if (found === 'missing') return `${written} is missing from the volume.`;
  if (found === 'outside') return `${written} lies outside the volume, and was refused.`;
  try {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of found.chunks()) {
      length += chunk.length;
      if (length > MAX_MESSAGE_BYTES)
        return `${written} is larger than the limit of ${megabytes(MAX_MESSAGE_BYTES)}.`;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    return `${written}: ${reasonOf(error)}`;
  }
}

async function open(reading: Reading, row: LoadRow): Promise<Opened> {
  const { cell } = row;
  const problems: string[] = [];
  const read = async (written: string): Promise<Buffer | undefined> => {
    const bytes = written ? await readFile(reading, written) : undefined;
    if (typeof bytes !== 'string') return bytes;
    problems.push(bytes);
    reading.report(row, bytes);
    return undefined;
  };
  const [textFile, native] = [await read(cell('textPath')), await read(cell('nativePath'))];
  const written = textFile ? decodeFile(textFile).text : cell('text') || undefined;
  const start =
    native?.toString('latin1', 0, 65_536).replace(/^(?:\xef\xbb\xbf)?(?:From .*\r?\n)?/, '') ?? '';
  const isOwn = isOwnExport(reading);
  const nativeIsMessage =
    native !== undefined &&
    (isOwn
      ? cell('type') === DOCUMENT_TYPES.message
      : isMsg(native) ||
        (/\.eml$/i.test(cell('nativePath')) &&
          (looksLikeMessage(start, 1) || looksLikeBrokenMessage(start))));
  // Some platforms repeat a message's people on its attachments, or put a file's author under From.
  const isOtherFile = /\.(?!eml$|msg$|mht$|html?$|txt$|rtf$)\w{2,4}$/i.test(
    cell('fileName') || cell('nativePath'),
  );
  const isMessage = isOwn
    ? cell('type') === DOCUMENT_TYPES.message
    : nativeIsMessage || (!isOtherFile && MAIL_ROLES.some((role) => cell(role) !== ''));
  return {
    ...row,
    name: cell('fileName') || (isOwn ? '' : cell('nativePath').replace(/.*[\\/]/, '') || row.id),
    text: isOwn ? written : written?.trim() ? written.replace(/\r\n?/g, '\n') : undefined,
    native,
    isMessage,
    nativeIsMessage,
    problems,
  };
}

/** The row's people, but the native's where the row has only names, or nobody. */
function partiesOf({ cell, exact }: LoadRow, native: Party[], isOwn: boolean): Party[] {
  if (exact.parties) return exact.parties;
  const parties = MAIL_ROLES.flatMap((role) => {
    const listed = partiesIn(role, cell(role));
    const others = native.filter((party) => party.role === role);
    return isOwn || others.length === 0 || listed.some(({ address }) => address) ? listed : others;
  });
  return [...(isOwn ? parties : distinctParties(parties)), ...partiesIn('author', cell('author'))];
}

function fieldsOf({ table, mapping }: Reading, { row, problems }: Opened): Record<string, string> {
  const { firstOfFamily, lastOfFamily, documentDate, documentTitle, ...others } = mapping;
  const shown = [firstOfFamily, lastOfFamily, documentDate, documentTitle];
  const taken = new Set(Object.values(others));
  const fields = table.columns
    .map((name, at) => [name, row.cells.at(at) ?? ''] as const)
    .filter(([, value], at) => value !== '' && (shown.includes(at) || !taken.has(at)));
  return { ...Object.fromEntries(fields), ...(problems.length > 0 && { 'Not read': problems.join('\n') }) };
}

function recordOf(reading: Reading, row: Opened, native?: DocumentRecord): DocumentRecord {
  const { cell, exact, date, isDateVague, text } = row;
  const isOwn = isOwnExport(reading);
  const id = cell('duplicateOf') || row.id;
  const title = cell('title') || cell('documentTitle');
  return {
    ...native,
    kind: row.isMessage ? 'mail' : 'text',
    id,
    fingerprints: [`control number ${id}`],
    // So that a project knows what it exported, also after removing it.
    exportedAs: isOwn ? (native?.exportedAs ?? native?.id) : undefined,
    addressing: undefined,
    title: isOwn ? title : oneLine(title) || (native?.title ?? (row.isMessage ? '' : row.name)),
    text: text ?? native?.text ?? '',
    date: exact.date ?? (isDateVague && !isOwn ? (native?.date ?? date) : date),
    parties: partiesOf(row, native?.parties ?? [], isOwn),
    cites: [],
    fields: { ...native?.fields, ...fieldsOf(reading, row) },
    tags: listIn(cell('tags')),
  };
}

/** One entry for each custodian, as if each had handed over a copy. */
function entriesOf(
  row: LoadRow,
  document: DocumentRecord,
  { source, position, custodian }: Origin,
): Parsed[] {
  const listed = row.exact.custodians ?? [
    ...listIn(row.cell('custodian')),
    ...listIn(row.cell('allCustodians')),
  ];
  const [first = custodian, ...others] = new Set(listed);
  const folder = row.cell('folder') || undefined;
  // A copy's place must not pass for that of a message inside this one.
  const place = (at: number): string => `line ${row.row.number}, custodian ${at + 2}`;
  return [
    { source, position, custodian: first, folder },
    ...others.map((name, at) => ({ source, position: place(at), custodian: name })),
  ].map((origin) => ({ type: 'document', origin, document: { ...document } }));
}

async function readFileRow(reading: Reading, row: Opened, origin: Origin): Promise<Parsed[]> {
  const { name, native } = row;
  const record = recordOf(reading, row);
  if (native) {
    const content = packBytes(native);
    record.files = [{ name, content }];
    if (isOwnExport(reading)) record.exportedAs = idOfFile(content);
    if (row.text === undefined) record.text = (await reading.readers.extract({ name, bytes: native })).text;
  } else if (row.cell('nativePath')) record.files = [{ name }];
  const entries = entriesOf(row, record, origin);
  // Only a message has attachments.
  for (const inner of row.attached) entries.push(...(await readFamily(reading, inner)));
  return entries;
}

/** The rows come first. What only the native holds, such as a picture in its body, follows them. */
function filesOf(attached: Opened[], native: AttachedFile[]): AttachedFile[] {
  const left = [...native];
  const take = (isSame: (file: AttachedFile) => boolean): AttachedFile | undefined => {
    const at = left.findIndex(isSame);
    return at < 0 ? undefined : left.splice(at, 1)[0];
  };
  const files = attached.map(({ name, native: bytes, text, isMessage }): AttachedFile => {
    const packed = bytes && packBytes(bytes);
    const same = packed && take(({ content }) => content?.sha256 === packed.sha256);
    const namesake = same ?? take((file) => file.name === name);
    const content = same?.content ?? packed ?? namesake?.content;
    if (isMessage || !text) return { name, content };
    if (content) return { name, content: { ...content, suppliedText: text } };
    // Its text is all that was produced of it.
    return { name: name.replace(/(?:\.txt)?$/i, '.txt'), content: packBytes(Buffer.from(text)) };
  });
  return [...files, ...left];
}

/** The messages inside a native that have no row of their own, numbered after those that have. */
function unlistedMessages(parsed: Parsed[], origin: Origin, id: string, listed: string[]): Parsed[] {
  const prefix = `${origin.position}, attached message `;
  const inside = parsed
    .filter((entry) => 'origin' in entry)
    .filter((entry) => entry.origin.position.startsWith(prefix));
  const groups = Map.groupBy(inside, (entry) => parseInt(entry.origin.position.slice(prefix.length)));
  if (groups.size <= listed.length) return [];
  const unlisted = [...groups.values()].filter(
    ([first]) => first.type !== 'document' || !listed.includes(first.document.title),
  );
  return unlisted.flatMap((group, at) => {
    const [first] = group;
    if (first.type === 'document' && first.document.mail) first.document.mail.attachedTo = id;
    return group.map((entry) => {
      const rest = entry.origin.position.slice(prefix.length).replace(/^\d+/, '');
      return { ...entry, origin: { ...origin, position: `${prefix}${listed.length + at + 1}${rest}` } };
    });
  });
}

/** What is inside an attached file, such as the members of a zip, is attached to the message too. */
async function openAttached(reading: Reading, { attached }: LoadRow): Promise<Opened[]> {
  const opened: Opened[] = [];
  for (const inner of attached) {
    const row = await open(reading, inner);
    opened.push(row, ...(row.isMessage ? [] : await openAttached(reading, row)));
  }
  return opened;
}

async function readMessageRow(
  reading: Reading,
  row: Opened,
  origin: Origin,
  around: string[],
): Promise<Parsed[]> {
  const parsed =
    row.native && row.nativeIsMessage ? await parseRaw({ type: 'raw', origin, bytes: row.native }) : [];
  const own = parsed
    .filter((entry) => 'origin' in entry)
    .find((entry) => entry.origin.position === origin.position);
  if (own?.type === 'failed') reading.report(row, `${row.cell('nativePath')}: ${own.reason}`);
  const native = own?.type === 'document' ? own.document : undefined;
  const record = recordOf(reading, row, native);
  const attached = await openAttached(reading, row);
  // A message that was produced in another form, such as HTML, keeps that file.
  const otherForm = row.native && !native ? [{ name: row.name, content: packBytes(row.native) }] : [];
  const all = [...filesOf(attached, native?.files ?? []), ...otherForm];
  const files = isOwnExport(reading) ? all.slice(0, attached.length) : all;
  record.files = files.length > 0 ? files : undefined;
  record.mail = {
    messageId: messageIds(row.cell('messageId')).at(0),
    references: messageIds(row.cell('inReplyTo')),
    ...native?.mail,
    attachments: files.map(({ name }) => name),
    attachedTo: around.at(-1),
  };
  if (attached.length > 0)
    record.fields[ATTACHMENT_NUMBERS] = attached.map(({ id, name }) => `${id} ${name}`).join('\n');
  const entries = [...parsed.filter(({ type }) => type === 'alias'), ...entriesOf(row, record, origin)];
  const here = entries.find((entry): entry is DocumentEntry => entry.type === 'document')?.origin ?? origin;
  const messages = around.length < MAX_MESSAGE_NESTING ? attached.filter(({ isMessage }) => isMessage) : [];
  for (const [at, inner] of messages.entries()) {
    const position = `${origin.position}, attached message ${at + 1}`;
    entries.push(...(await readMessageRow(reading, inner, { ...here, position }, [...around, record.id])));
  }
  const titles = messages.map(({ cell }) => oneLine(cell('title')));
  return isOwnExport(reading) ? entries : [...entries, ...unlistedMessages(parsed, here, record.id, titles)];
}

export async function readFamily(reading: Reading, head: LoadRow): Promise<Parsed[]> {
  const row = await open(reading, head);
  const origin = originOf(reading.table, head.row);
  return row.isMessage ? readMessageRow(reading, row, origin, []) : readFileRow(reading, row, origin);
}
