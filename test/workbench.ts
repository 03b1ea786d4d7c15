import { copyFileSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createBrowser } from '../app/cli/browser.ts';
import { ProjectService } from '../app/project/service.ts';
import { officeMail } from './office.ts';

/** Deleted when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skein-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    writeFileSync(path(name), content);
    return path(name);
  };
  return { folder, path, write };
}

/** A project in a scratch folder, new or a copy of `original`, with short ways to work on it. */
export function workbench(original?: string) {
  const scratch = scratchFolder();
  const file = scratch.path('test.skein');
  if (original) copyFileSync(original, file);
  const service = new ProjectService(file, { create: true });
  onTestFinished(() => service.close());
  const warnings: string[] = [];
  const run = (name, params = {}, observer = {}) =>
    service.run(name, params, {
      browser: createBrowser(),
      onWarning: (message) => warnings.push(message),
      ...observer,
    });
  const call = (name, params = {}) => service.call(name, params);
  return {
    ...scratch,
    file,
    service,
    warnings,
    run,
    call,
    add: (name: string, content: string) => run('import', { inputs: [scratch.write(name, content)] }),
    /** The inputs' own ids of the documents that a filter finds. */
    keys: async (filter, order = 'title') => {
      const ids = await call('documents.find', { filter, order });
      return (await call('documents.rows', { ids })).map(({ key }) => key);
    },
    person: async (name: string) => (await call('people.find', { name })).people[0],
  };
}

/** Sixty messages of three teams, in three clusters. */
export async function clusteredOffice(moreMail = '') {
  const bench = workbench();
  await bench.add('office.mbox', officeMail(60) + moreMail);
  await bench.run('cluster', { k: 3 });
  const clusterWith = async (word: string) =>
    (await bench.call('runs.get')).clusters.find(({ keywords }) =>
      keywords.some((keyword) => keyword.word === word && keyword.weight > 0.2),
    );
  return { ...bench, clusterWith };
}
