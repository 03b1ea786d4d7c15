import { expect, test } from 'vitest';
import { SkeinError } from '../../../app/protocol/errors.ts';
import { Line } from '../../../app/ipc/channel.ts';

const offers = {
  double: (values: Int32Array) => values.map((value) => value * 2),
  refuse: () => Promise.reject(new SkeinError('limit', 'Too many.')),
  unclonable: () => () => 0,
  never: () => new Promise(() => undefined),
};

function connect() {
  const deliver = (line: () => { receive(data: unknown): void }) => (message: object) => {
    const clone = structuredClone(message);
    queueMicrotask(() => line().receive(clone));
  };
  const caller: Line<typeof offers> = new Line(
    deliver(() => callee),
    {},
  );
  const callee: Line<object> = new Line(
    deliver(() => caller),
    offers,
  );
  return caller;
}

test('each call gets its own answer', async () => {
  const line = connect();
  const answers = await Promise.all([1, 2].map((value) => line.call('double', Int32Array.of(value))));
  expect(answers).toEqual([Int32Array.of(2), Int32Array.of(4)]);
});

test('an error keeps its code, and an answer that cannot travel becomes one', async () => {
  await expect(connect().call('refuse')).rejects.toMatchObject({ code: 'limit', message: 'Too many.' });
  await expect(connect().call('unclonable')).rejects.toMatchObject({ code: 'internal' });
});

test('closing fails open and later calls with the first reason', async () => {
  const line = connect();
  const open = line.call('never');
  line.close(new Error('First.'));
  line.close(new Error('Second.'));
  await expect(open).rejects.toThrow('First.');
  await expect(line.call('never')).rejects.toThrow('First.');
});
