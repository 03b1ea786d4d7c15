import { SkeinError } from '../protocol/errors.ts';
import type { ImportRequest } from '../protocol/importing.ts';
import { isInside, pathsOf, requestFor } from '../requests/importing.ts';
import type { Task } from '../protocol/progress.ts';
import type { Entry } from '../protocol/records.ts';
import { LoadFiles } from './load-files/reader.ts';
import { type EarlierExtractions, extractInOrder } from './loose/extract-in-order.ts';
import { createLooseReader, type LooseFile } from './loose/reader.ts';
import type { Item } from './mail/items.ts';
import { enclosingFolder } from './mail/mailbox.ts';
import { MAIL_READERS, toEntries } from './mail/reader.ts';
import { createPatentReaders } from './patents/readers.ts';
import { type Content, openFile } from './sources/content.ts';
import { failure, skipReason } from './sources/faults.ts';
import { type DiskFile, listFiles } from './sources/files.ts';
import { reasonToSkipOwnFile } from './sources/own-files.ts';
import type { Reader } from './sources/source.ts';
import { fullStamp, isUnchanged, type Stamps } from './sources/stamps.ts';
import { unpack } from './sources/unpack.ts';
import { createTableReaders } from './tables/readers.ts';

type AnyReader = Reader<Item | LooseFile, Content>;

interface ReadOptions {
  except?: string[];
  withOriginals?: boolean;
  earlier?: EarlierExtractions;
  stamps?: Stamps;
}

interface Walk {
  readers: AnyReader[];
  loadFiles: LoadFiles;
  task: Task;
  isWanted: (found: Content | Entry) => boolean;
  stamps?: Stamps;
  /** Gains each file that is passed over as unchanged. */
  unopened: DiskFile[];
}

/** Everything in the request's files, in the same order on every run and with any number of threads. */
export async function* readInputs(
  request: ImportRequest,
  task: Task,
  { except = [], withOriginals = true, earlier, stamps }: ReadOptions = {},
): AsyncIterable<Entry> {
  const isWanted = (file: DiskFile | Content | Entry): boolean =>
    !('path' in file && except.some((path) => isInside(file.path, path)));
  const listed = listFiles(pathsOf(request)).filter(isWanted);
  const loadFiles = new LoadFiles(request);
  await loadFiles.surveyFiles(listed);
  const files = listed.filter((file) => file.type !== 'file' || !loadFiles.names(file.path));
  const readers: AnyReader[] = [
    ...MAIL_READERS,
    loadFiles,
    ...createPatentReaders(request, task),
    ...tableReaders(request),
    createLooseReader(request),
  ];
  const walk: Walk = { readers, loadFiles, task, isWanted, stamps, unopened: [] };
  const items = extractInOrder(readFiles(files, walk), earlier);
  const readUnopened = (): AsyncIterable<Item> =>
    extractInOrder(readFiles(walk.unopened.splice(0), { ...walk, readers: MAIL_READERS, stamps: undefined }));
  yield* toEntries(
    request.labelFrom === 'folder' ? labelByFolder(items) : items,
    withOriginals,
    readUnopened,
  );
}

/** Each table is read with its own settings. */
function tableReaders(request: ImportRequest): AnyReader[] {
  const shared = createTableReaders(request);
  let last: { path: string; readers: typeof shared } | undefined;
  const readersOf = ({ path }: Content): typeof shared => {
    const own = requestFor(request, path);
    if (own === request) return shared;
    if (last?.path !== path) last = { path, readers: createTableReaders(own) };
    return last.readers;
  };
  return shared.map((reader, at) => ({
    ...reader,
    recognise: (content) => readersOf(content)[at].recognise(content),
    read: (content) => readersOf(content)[at].read(content),
  }));
}

async function* readFiles(
  files: (DiskFile | Entry)[],
  { readers, loadFiles, task, isWanted, stamps, unopened }: Walk,
): AsyncIterable<Item | LooseFile> {
  const report = (done: number): Promise<void> => task.step({ stage: 'Reading', done, total: files.length });
  for (const [index, file] of files.entries()) {
    await report(index);
    if (file.type === 'file' && stamps && isUnchanged(stamps, file)) {
      unopened.push(file);
      continue;
    }
    const opened = file.type === 'file' ? await open(file) : file;
    if ('type' in opened) {
      yield opened;
      continue;
    }
    const stamp = file.type === 'file' && stamps && opened.stamp && fullStamp(stamps, file, opened.stamp);
    for await (const found of unpack(opened, loadFiles)) {
      if (!isWanted(found)) continue;
      if (!('type' in found) && loadFiles.isPageImage(found.path)) {
        yield { type: 'skipped', source: found.path, reason: 'It is a page image of a load file.' };
        continue;
      }
      const own = stamp && !('type' in found) && found.path === opened.path ? stamp : undefined;
      for await (const item of 'type' in found ? [found] : readSource(found, readers, own)) {
        yield item;
        const { disk } = opened;
        await report(index + (disk ? Math.min(1, disk.bytesRead / disk.size) : 0));
      }
    }
  }
  for (const reader of readers) {
    for await (const item of reader.finish?.() ?? []) {
      yield item;
      await report(files.length);
    }
  }
}

async function open(file: DiskFile): Promise<Content | Entry> {
  try {
    return await openFile(file);
  } catch (error) {
    return failure(file.path, error);
  }
}

/** Only mail gets the `stamp`, since how any other file reads depends on settings and on the files beside it. */
async function* readSource(
  content: Content,
  readers: AnyReader[],
  stamp?: string,
): AsyncIterable<Item | LooseFile> {
  const source = content.path;
  let format = 'unknown';
  let position = 'whole file';
  let hasFailed = false;
  let isMail = false;
  try {
    const own = reasonToSkipOwnFile(content, content.trail.length);
    if (own !== undefined) {
      yield { type: 'skipped', source, ...own };
      return;
    }
    const match = await recognise(content, readers);
    if (!match) {
      // Throws the fault, which says more than that the format is unknown.
      if (content.isCutShort) await content.digest();
      yield { type: 'skipped', source, reason: skipReason(content.head) };
      return;
    }
    format = match.format;
    isMail = MAIL_READERS.some((reader) => reader === match.reader);
    for await (const item of match.reader.read(content)) {
      if ('origin' in item) position = `after ${item.origin.position}`;
      yield item;
    }
  } catch (error) {
    if (error instanceof SkeinError && error.code === 'cancelled') throw error;
    hasFailed = true;
    yield failure(source, error, position);
  }
  try {
    const { bytes, sha256 } = await content.digest();
    yield { type: 'source', source, format, bytes, sha256, stamp: isMail && !hasFailed ? stamp : undefined };
  } catch (error) {
    if (!hasFailed) yield failure(source, error, position);
  }
}

async function recognise(
  content: Content,
  readers: AnyReader[],
): Promise<{ reader: AnyReader; format: string } | undefined> {
  for (const reader of readers) {
    const format = await reader.recognise(content);
    if (format !== undefined) return { reader, format };
  }
  return undefined;
}

/** A record of a PST or of a table of messages has a folder of its own; any other is in its file's folder. */
async function* labelByFolder(items: AsyncIterable<Item>): AsyncIterable<Item> {
  for await (const item of items) {
    if (item.type === 'raw') item.label = enclosingFolder(item.origin.source);
    if (item.type === 'document') {
      item.document.label = item.origin.folder?.split('/').at(-1) ?? enclosingFolder(item.origin.source);
    }
    yield item;
  }
}
