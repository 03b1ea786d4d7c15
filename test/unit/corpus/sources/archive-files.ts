import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import SevenZip from '7z-wasm';
import { pack } from 'tar-stream';
import type { Files } from '../mail/fixtures.ts';

export function tar(files: Files): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** `flags` 1 marks the members as encrypted. */
export function zip(files: Files, flags = 0): Buffer {
  const words = (...values: number[]): Buffer => Buffer.from(new Uint32Array(values).buffer);
  let body = Buffer.alloc(0);
  const directory = Object.entries(files).map(([name, content]) => {
    const data = deflateRawSync(content);
    const shared = words(
      flags | (8 << 16),
      0,
      crc32(content),
      data.length,
      Buffer.byteLength(content),
      name.length,
    );
    const offset = words(body.length);
    body = Buffer.concat([body, Buffer.from('PK\x03\x04\x14\0'), shared, Buffer.from(name), data]);
    return Buffer.concat([
      Buffer.from('PK\x01\x02\x14\0\x14\0'),
      shared,
      Buffer.alloc(10),
      offset,
      Buffer.from(name),
    ]);
  });
  const listing = Buffer.concat(directory);
  const end = words(0x06054b50, 0, directory.length * 0x10001, listing.length, body.length);
  return Buffer.concat([body, listing, end, Buffer.alloc(2)]);
}

/** `name` gives the format. */
export async function packed(name: string, files: Files, ...switches: string[]): Promise<Buffer> {
  const sevenZip = await SevenZip({ noInitialRun: true, print: () => undefined });
  sevenZip.FS.mkdir('/in');
  sevenZip.FS.chdir('/in');
  for (const [path, content] of Object.entries(files)) {
    sevenZip.FS.mkdirTree(posix.dirname(`/in/${path}`));
    sevenZip.FS.writeFile(path, content);
  }
  sevenZip.callMain(['a', '-mx1', ...switches, `/${name}`, '*']);
  return Buffer.from(sevenZip.FS.readFile(`/${name}`));
}
