import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { SkeinError } from '../../protocol/errors.ts';
import type { Member } from './archive.ts';
import type { Chunks } from './content.ts';
import type { RandomAccess } from './random-access.ts';

const CHUNK_BYTES = 256 * 1024;
const DOCUMENT_PARTS = ['[Content_Types].xml', 'xl/workbook.xml', 'mimetype'];

class ZipInput extends yauzl.RandomAccessReader {
  readonly #file: RandomAccess;

  constructor(file: RandomAccess) {
    super();
    this.#file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#range(start, end), { objectMode: false });
  }

  *#range(start: number, end: number): Iterable<Buffer> {
    for (let position = start; position < end; position += CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
      yield chunk.subarray(0, this.#file.read(chunk, position));
    }
  }
}

export interface ZipMember extends Member {
  /** Once unpacked. Reading fails where the file has more. */
  size: number;
  isEncrypted: boolean;
}

/** The files of a zip, or undefined where the zip is itself a document, such as a workbook. */
export async function zipMembers(file: RandomAccess): Promise<Member[] | undefined> {
  const members = await listZip(file);
  return members.some(({ name }) => DOCUMENT_PARTS.includes(name)) ? undefined : members;
}

export async function listZip(file: RandomAccess): Promise<ZipMember[]> {
  const members: ZipMember[] = [];
  try {
    // yauzl's own decoding ends the archive at a name such as `../x`, which is harmless where nothing is written.
    const options = { autoClose: false, decodeStrings: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new ZipInput(file), file.size, options);
    for await (const entry of zip.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(
        entry.generalPurposeBitFlag,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      );
      const again = (): Chunks => memberChunks(zip, entry);
      if (name.endsWith('/')) continue;
      members.push({
        name,
        first: again(),
        again,
        size: entry.uncompressedSize,
        isEncrypted: entry.isEncrypted(),
      });
    }
  } catch (cause) {
    throw new SkeinError('input', 'The zip archive is cut short or damaged.', { cause });
  }
  return members;
}

async function* memberChunks(zip: ZipFile, entry: Entry): Chunks {
  if (entry.isEncrypted()) {
    throw new SkeinError('input', 'The zip protects this file with a password; unpack it first.');
  }
  if (!entry.canDecodeFileData()) {
    throw new SkeinError('input', 'The zip uses a compression method other than Deflate; unpack it first.');
  }
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as Chunks) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new SkeinError('input', 'The file is damaged: its checksum is wrong.');
}
