import { rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { SkeinError } from '../../../app/protocol/errors.ts';
import {
  documentsOf,
  entriesOfType,
  failuresOf,
  folderOf,
  mbox,
  message,
  readFiles,
  readPaths,
} from './mail/fixtures.ts';

afterEach(() => vi.unstubAllEnvs());

describe('reading inputs', () => {
  it('refuses a missing path or an empty folder before it reads anything', async () => {
    const root = folderOf({ a: message() });
    const step = vi.fn(() => Promise.resolve());
    await expect(readPaths([root, join(root, 'b')], {}, step)).rejects.toThrow(/no file or folder at .*b\.$/);
    await expect(readPaths([folderOf({})], {}, step)).rejects.toThrow(/holds no files\.$/);
    expect(step).not.toHaveBeenCalled();
  });

  it('lists the files that hold no records, each with its reason', async () => {
    const files = {
      'a.cats': '1,3,2\n3,5,2\n',
      b: '',
      'c.rar': 'Rar!\0',
      'd.skein': '',
      e: `Status: RO\n${message()}`,
    };
    const entries = await readFiles(files);
    expect(entriesOfType(entries, 'skipped').map(({ source, reason }) => [basename(source), reason])).toEqual(
      [
        ['a.cats', expect.stringMatching(/^It is not mail, .* ends in \.txt/)],
        ['b', 'The file is empty.'],
        ['c.rar', 'It is a RAR archive; unpack it and import its files.'],
        ['d.skein', 'It is a Skein project.'],
      ],
    );
    expect(documentsOf(entries)).toHaveLength(1);
  });

  it('reads a file once through loops of links and overlapping inputs', async () => {
    const root = folderOf({ 'a/1': message() });
    symlinkSync(root, join(root, 'a', 'loop'));
    symlinkSync(join(root, 'gone'), join(root, 'broken'));
    const entries = await readPaths([root, join(root, 'a', '1')]);
    expect(documentsOf(entries)).toHaveLength(1);
    expect(entriesOfType(entries, 'skipped')).toMatchObject([{ source: join(root, 'a', 'loop') }]);
    expect(entriesOfType(entries, 'failed')).toMatchObject([{ origin: { source: join(root, 'broken') } }]);
  });

  it('goes on past a file that vanishes and a message that cannot be parsed', async () => {
    const hostile = message({ 'X-Long': 'é'.repeat(1_100_000) });
    const root = folderOf({ a: message(), b: mbox([hostile, message()]) });
    const entries = await readPaths([root], {}, () =>
      Promise.resolve(rmSync(join(root, 'a'), { force: true })),
    );
    expect(failuresOf(entries)).toEqual([
      expect.stringMatching(/no longer there/),
      expect.stringMatching(/^message 1/),
    ]);
    expect(documentsOf(entries)).toHaveLength(1);
  });

  it('labels by the folder that an owner would name', async () => {
    const files = { 'gas/2024.txt': mbox([message()]), 'oil/cur/1': message() };
    const documents = documentsOf(await readFiles(files, { labelFrom: 'folder' }));
    expect(documents.map(({ label }) => label)).toEqual(['gas', 'oil']);
  });

  const many = mbox(Array.from({ length: 3000 }, (_, at) => message({ Subject: `Café ${at}` })));

  it('gives the same entries in the same order with any number of threads', async () => {
    const root = folderOf({ a: many, b: 'no mail', c: message() });
    vi.stubEnv('SKEIN_THREADS', '1');
    const alone = await readPaths([root]);
    vi.stubEnv('SKEIN_THREADS', '3');
    expect(await readPaths([root])).toEqual(alone);
    expect(documentsOf(alone)).toHaveLength(3001);
  });

  it('stops in the middle of a file when it is cancelled', async () => {
    let steps = 0;
    const step = (): Promise<void> =>
      ++steps < 2000 ? Promise.resolve() : Promise.reject(new SkeinError('cancelled', 'Cancelled.'));
    await expect(readPaths([folderOf({ a: many })], {}, step)).rejects.toMatchObject({ code: 'cancelled' });
    expect(steps).toBe(2000);
  });
});
