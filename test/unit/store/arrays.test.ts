import { expect, onTestFinished, test } from 'vitest';
import { loadFloats, saveArrays } from '../../../app/store/arrays.ts';
import { Project } from '../../../app/store/project.ts';

function open() {
  const project = new Project(undefined, { create: true });
  onTestFinished(() => project.close());
  return project;
}

test('a stretch of an array is read also across the parts in which it is stored', () => {
  const project = open();
  const values = Float32Array.from({ length: 140_000 }, (_, at) => at / 2);
  saveArrays(project, 'owner', { values });
  for (const start of [0, 65_516, 65_530, 65_536, 131_060, 139_980])
    expect(loadFloats(project, 'owner', 'values', start, start + 20)).toEqual(
      values.slice(start, start + 20),
    );
});

test('what is cached during a write does not outlive it', () => {
  const project = open();
  const cached = (value: string) => project.cached('value', ['tags'], null, () => value);
  project.write(['tags'], () => cached('halfway'));
  expect(cached('afterwards')).toBe('afterwards');
});
