// Skein 0.1.0 made format-1-names.skein from 36 messages of test/office.ts. Run 2 merges clusters 1 and 2 of run 1, and
// run 3 splits cluster 1 of run 1. Names were edited on all three, and the last two edits were undone.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbench } from '../../workbench.ts';

const open = () => workbench(join(import.meta.dirname, '../../formats/format-1-names.skein'));

/** What 0.1.0 showed after each edit: the current run, then for each run `name/note` by cluster | those without one. */
const STATES = [
  [1, '/ / / |', '/ / |', '/ / / / |'],
  [1, 'One/First / / |', 'One/First / |', 'One/First / / / |'],
  [1, 'One/First Two/Second / |', 'One/First / | Two/Second', 'One/First Two/Second / / |'],
  [
    2,
    'One/First Two/Second / | One/First\n\nSecond',
    'One/First\n\nSecond / | One/First Two/Second',
    'One/First Two/Second / / | One/First\n\nSecond',
  ],
  [
    2,
    'One/First Two/Second /Third | One/First\n\nSecond',
    'One/First\n\nSecond /Third | One/First Two/Second',
    'One/First Two/Second /Third / | One/First\n\nSecond',
  ],
  [
    3,
    'One/First Two/Second /Third | One/First\n\nSecond',
    'One/First\n\nSecond /Third | One/First Two/Second',
    'One/First Two/Second /Third / | One/First\n\nSecond',
  ],
  [
    3,
    'One/First Two/Second /Third | Half/ One/First\n\nSecond',
    'One/First\n\nSecond /Third | Half/ One/First Two/Second',
    'One/First Two/Second /Third Half/ | One/First\n\nSecond',
  ],
  [
    3,
    'One/First Two/Second /Third | Both/First\n\nSecond Half/',
    'Both/First\n\nSecond /Third | Half/ One/First Two/Second',
    'One/First Two/Second /Third Half/ | Both/First\n\nSecond',
  ],
  [
    3,
    'One/First Two/Second Three/Third | Both/First\n\nSecond Half/',
    'Both/First\n\nSecond Three/Third | Half/ One/First Two/Second',
    'One/First Two/Second Three/Third Half/ | Both/First\n\nSecond',
  ],
  [
    3,
    'One/First Both/First\n\nSecond Three/Third | Half/',
    'Both/First\n\nSecond Three/Third | Half/ One/First',
    'One/First Both/First\n\nSecond Three/Third Half/ |',
  ],
];
const SAVED_AT = 7;

async function stateOf(call) {
  const runs = [1, 2, 3].map(async (run) => {
    const { clusters } = await call('runs.get', { run });
    const placed = clusters.map(({ name, named, note }) => `${named ? name : ''}/${note}`);
    const unplaced = (await call('annotations.unplaced', { run })).map(({ name, note }) => `${name}/${note}`);
    return [...placed, '|', ...unplaced.sort()].join(' ');
  });
  return [(await call('runs.get')).id, ...(await Promise.all(runs))];
}

test('names and notes stand where 0.1.0 showed them, on every run and at every step of the history', async () => {
  const { call } = open();
  const walk = async (direction) => {
    const states = [await stateOf(call)];
    while (await call(direction)) states.push(await stateOf(call));
    return states;
  };
  expect(await walk('history.redo')).toEqual(STATES.slice(SAVED_AT));
  expect(await walk('history.undo')).toEqual(STATES.toReversed());
  expect(await walk('history.redo')).toEqual(STATES);
});

test('from then on each run has its own, and the old history leaves later runs alone', async () => {
  const { call, run } = open();
  await call('edit.cluster', { run: 3, cluster: 2, name: 'Changed' });
  expect((await stateOf(call)).slice(1, 3)).toEqual(STATES[SAVED_AT].slice(1, 3));
  await run('steer', { change: { action: 'split', cluster: 3 } });
  const later = () => Promise.all([call('runs.get', { run: 4 }), call('annotations.unplaced', { run: 4 })]);
  const before = await later();
  expect(before[0].clusters[1].name).toBe('Changed');
  expect(before[1].map(({ name }) => name)).toContain('Both');
  while (await call('history.undo'));
  expect(await stateOf(call)).toEqual(STATES[0]);
  expect(await later()).toEqual(before);
});
