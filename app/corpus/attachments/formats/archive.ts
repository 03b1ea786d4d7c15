import { posix } from 'node:path';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { MAX_UNPACKED_FILES } from '../../../protocol/limits.ts';
import { formatCount } from '../../../wording/format.ts';
import { type Member, packingOf } from '../../sources/archive.ts';
import { type Chunks, type Content, smallContent } from '../../sources/content.ts';
import { gunzip } from '../../sources/gzip.ts';
import { memoryAccess } from '../../sources/random-access.ts';
import { checkUnpackedSize, DAMAGED, LOCKED, type Reading } from './reading.ts';

/** What macOS and Windows add to a folder. */
const SYSTEM_FILE = /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

/** The files of one archive. After a fault, those that are whole are still given. */
export async function readArchive(bytes: Buffer, type: string, { name }: NamedFile): Promise<Reading> {
  const members: NamedFile[] = [];
  let fault: Reading = {};
  let size = 0;
  try {
    for await (const member of await membersOf(bytes, type, name)) {
      if (SYSTEM_FILE.test(member.name)) continue;
      if (members.length === MAX_UNPACKED_FILES)
        throw new SkeinError(
          'limit',
          `It holds more than the limit of ${formatCount(MAX_UNPACKED_FILES, 'file')}.`,
        );
      try {
        const content = await collect(member.first, size);
        size += content.length;
        members.push({ name: member.name, bytes: content });
      } catch (error) {
        if (isLimit(error)) throw error;
        fault = faultOf(error);
      }
    }
  } catch (error) {
    if (isLimit(error)) throw error;
    fault = faultOf(error);
  }
  return { ...fault, members };
}

function isLimit(error: unknown): boolean {
  return error instanceof SkeinError && error.code === 'limit';
}

function faultOf(error: unknown): Reading {
  const reason = error instanceof SkeinError ? error.message : DAMAGED;
  return reason.includes('password') ? LOCKED : { outcome: 'failed', reason };
}

async function collect(chunks: Chunks, sizeBefore = 0): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = sizeBefore;
  for await (const chunk of chunks) {
    checkUnpackedSize((size += chunk.length));
    pieces.push(chunk);
  }
  return Buffer.concat(pieces);
}

async function membersOf(
  bytes: Buffer,
  type: string,
  name: string,
): Promise<AsyncIterable<Member> | Member[]> {
  const content = contentOf(bytes);
  if (type === 'zip') {
    const members = await (await import('../../sources/zip.ts')).listZip(memoryAccess(bytes));
    checkUnpackedSize(members.reduce((sum, { size }) => sum + size, 0));
    return members;
  }
  if (type === 'tar') return (await import('../../sources/tar.ts')).tarMembers(content);
  const { decompress, sevenZipMembers } = await import('../../sources/seven-zip.ts');
  if (type === '7z') return sevenZipMembers(content, (chunks) => chunks);
  const inner = await collect(
    type === 'gz' ? gunzip(content.chunks()) : decompress(content, type === 'xz' ? 'xz' : 'bzip2'),
  );
  if (packingOf(inner) === 'tar') return membersOf(inner, 'tar', name);
  const again = (): Chunks => contentOf(inner).chunks();
  return [{ name: posix.basename(name).replace(/\.(?:gz|xz|bz2)$/i, ''), first: again(), again }];
}

function contentOf(bytes: Buffer): Content {
  return smallContent({ path: '', trail: [] }, bytes);
}
