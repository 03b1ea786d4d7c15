import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl from 'yauzl';

/** Each member's name and bytes. yauzl refuses a name that leads out of the archive. */
export async function readZip(path: string): Promise<[string, Buffer][]> {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(path, { autoClose: false });
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve, reject) =>
    zip
      .on('entry', (entry) => entries.push(entry))
      .on('end', resolve)
      .on('error', reject),
  );
  const open = promisify(zip.openReadStream.bind(zip));
  const members: [string, Buffer][] = [];
  for (const entry of entries) members.push([entry.fileName, await buffer(await open(entry))]);
  zip.close();
  return members;
}
