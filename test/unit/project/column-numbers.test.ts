import { expect, test } from 'vitest';
import { readNumbers } from '../../../app/project/prediction/numbers.ts';
import { Project } from '../../../app/store/project.ts';
import { workbench } from '../../workbench.ts';

function pricesIn(file: string) {
  const project = new Project(file);
  try {
    return [...readNumbers(project, 'price').values()];
  } finally {
    project.close();
  }
}

test('a column is read with the decimal mark that its import was given', async () => {
  const { run, write, file, folder } = workbench();
  const inputs = [write('de.csv', 'id;text;price\na;clay;1.250\nb;wool;2.500\n')];
  await run('import', { inputs });
  expect(() => pricesIn(file)).toThrow(/“1.250”.*de\.csv again, and say whether its decimal mark/);
  await run('import', { inputs, decimal: 'point' });
  expect(pricesIn(file)).toEqual([1.25, 2.5]);
  await run('import', { inputs: [folder], decimal: 'comma' });
  expect(pricesIn(file)).toEqual([1250, 2500]);
  await run('import', { inputs, decimal: 'point' });
  expect(pricesIn(file)).toEqual([1.25, 2.5]);
});

test('each file has its own decimal mark', async () => {
  const { add, run, write, file } = workbench();
  await add('de.csv', 'id;text;price\na;clay;1.250\nb;wool;2,5\n');
  await add('us.csv', 'id,text,price\nc,flax,1.250\n');
  await run('import', {
    inputs: [write('e.jsonl', '{"id":"d","text":"silk","price":1.255}\n')],
    decimal: 'comma',
  });
  expect(pricesIn(file)).toEqual([1250, 2.5, 1.25, 1.255]);
});
