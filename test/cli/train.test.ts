import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { TEAMS } from '../office.ts';
import { scratchFolder } from '../workbench.ts';
import { skein, skeinJson } from './skein.ts';

/** Wine runs on the packages of Linux, whose native TensorFlow it cannot load. */
const BACKEND = process.env.WINDOWS_NODE ? 'wasm' : 'cpu';

test('train predicts every document, and an export covers those imported since', async () => {
  const { path, write } = scratchFolder();
  const project = path('notes.skein');
  const teams = Object.entries(TEAMS);
  const teamOf = (id: number) => teams[id % teams.length];
  const table = (first: number, count: number) => {
    const rows = Array.from({ length: count }, (_, row) => first + row).map((id) => {
      const [team, { words }] = teamOf(id);
      return `${id},Note ${id},${words
        .split(' ')
        .toSpliced(id % 7, 3)
        .join(' ')},${id < 24 ? team : ''}`;
    });
    return write(`from${first}.csv`, ['id,title,text,label', ...rows].join('\n'));
  };
  await skeinJson('import', project, table(0, 36));
  expect(await skeinJson('train', project, '--epochs', '10', '--backend', BACKEND)).toMatchObject({
    predictions: 36,
    backend: BACKEND,
  });

  await skeinJson('import', project, table(36, 6));
  const { stderr } = await skein('export', project, '--what', 'predictions', '--out', path('out.csv'));
  expect(stderr).toContain('Model 1 predicted 42 documents');
  expect(stderr).not.toMatch(/Training|Deprecation/);
  const rows = parse<Record<string, string>>(readFileSync(path('out.csv')), { columns: true, bom: true });
  expect(rows).toHaveLength(42);
  expect(rows.filter(({ id, predicted }) => predicted !== teamOf(Number(id))[0])).toEqual([]);
});
