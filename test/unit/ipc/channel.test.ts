import { expect, test } from 'vitest';
import { SkeinError } from '../../../app/protocol/errors.ts';
import { RpcChannel } from '../../../app/ipc/channel.ts';

const handlers = {
  double: (values: Int32Array) => values.map((value) => value * 2),
  refuse: () => Promise.reject(new SkeinError('limit', 'Too many.')),
  unclonable: () => () => 0,
  never: () => new Promise(() => undefined),
};

function connect() {
  const deliver = (rpc: () => { receive(data: unknown): void }) => (message: object) => {
    const clone = structuredClone(message);
    queueMicrotask(() => rpc().receive(clone));
  };
  const caller: RpcChannel<typeof handlers> = new RpcChannel(
    deliver(() => callee),
    {},
  );
  const callee: RpcChannel<object> = new RpcChannel(
    deliver(() => caller),
    handlers,
  );
  return caller;
}

test('each call gets its own answer', async () => {
  const rpc = connect();
  const answers = await Promise.all([1, 2].map((value) => rpc.call('double', Int32Array.of(value))));
  expect(answers).toEqual([Int32Array.of(2), Int32Array.of(4)]);
});

test('an error keeps its code, and an answer that cannot travel becomes one', async () => {
  await expect(connect().call('refuse')).rejects.toMatchObject({ code: 'limit', message: 'Too many.' });
  await expect(connect().call('unclonable')).rejects.toMatchObject({ code: 'internal' });
});

test('closing fails open and later calls with the first reason', async () => {
  const rpc = connect();
  const open = rpc.call('never');
  rpc.close(new Error('First.'));
  rpc.close(new Error('Second.'));
  await expect(open).rejects.toThrow('First.');
  await expect(rpc.call('never')).rejects.toThrow('First.');
});
