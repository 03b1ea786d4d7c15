import { Readable } from 'node:stream';
import { extract } from 'tar-stream';
import { SkeinError } from '../../protocol/errors.ts';
import type { Member } from './archive.ts';
import type { Chunks, Content } from './content.ts';

export async function* tarMembers(archive: Content): AsyncIterable<Member> {
  let count = 0;
  for await (const { name, chunks } of tarFiles(archive.chunks())) {
    const index = count++;
    yield { name, first: chunks, again: () => fileAt(archive, index) };
  }
}

async function* fileAt(archive: Content, index: number): Chunks {
  let count = 0;
  for await (const { chunks } of tarFiles(archive.chunks())) {
    if (count++ < index) continue;
    yield* chunks;
    return;
  }
}

async function* tarFiles(input: Chunks): AsyncIterable<{ name: string; chunks: Chunks }> {
  const unpacker = extract();
  const source = Readable.from(input);
  // The files that came before a fault in the input are still whole, so it only ends the input.
  let inputFault: unknown;
  source.on('error', (error) => {
    inputFault = error;
    unpacker.end(null);
  });
  source.pipe(unpacker);
  const fault = (cause: unknown): unknown =>
    inputFault ?? new SkeinError('input', 'The tar archive is cut short or damaged.', { cause });
  try {
    for await (const entry of unpacker) {
      const chunks = (entry as Chunks)[Symbol.asyncIterator]();
      if (entry.header.type === 'file') yield { name: entry.header.name, chunks: borrow(chunks, fault) };
      while (!(await chunks.next()).done);
    }
  } catch (error) {
    throw fault(error);
  } finally {
    source.destroy();
  }
  if (inputFault) throw fault(undefined);
}

/** Leaves the entry's stream open when the consumer stops: destroying it would end the archive. */
async function* borrow(chunks: AsyncIterator<Buffer>, fault: (cause: unknown) => unknown): Chunks {
  try {
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) yield next.value;
  } catch (error) {
    throw fault(error);
  }
}
