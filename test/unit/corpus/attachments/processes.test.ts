import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { ProcessPool } from '../../../../app/corpus/attachments/processes/pool.ts';

const CALLS = new URL('./unruly-calls.ts', import.meta.url).href;
const POOL = new URL('../../../../app/corpus/attachments/processes/pool.ts', import.meta.url).href;

function pool(seconds = 60) {
  const processes = new ProcessPool(CALLS, 1, { seconds, bytes: 400 * 2 ** 20 });
  const close = () => processes[Symbol.asyncDispose]();
  onTestFinished(close);
  return { close, call: (name: string, input?: unknown) => processes.call({ name, input }) };
}

function isAlive(pid: number) {
  try {
    // In a container nothing may reap an orphan.
    if (process.platform === 'linux') return !readFileSync(`/proc/${pid}/status`, 'utf8').includes('zombie');
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

it('ends a call that hangs', async () => {
  expect(await pool(0.2).call('hang')).toEqual({ reason: 'Reading it took more than 0.2 seconds.' });
});

it('lets a call that grows or crashes cost only itself', async () => {
  const { call } = pool();
  expect(await Promise.all([call('grow'), call('crash'), call('pid')])).toEqual([
    { reason: 'Reading it took more than 400 MB of memory.' },
    { reason: 'It crashed the process that was reading it.' },
    { value: expect.any(Number) },
  ]);
});

it('refuses a connection', async () => {
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  expect(await pool().call('connect', url)).toEqual({ reason: 'Skein does not use the network.' });
});

it('blames no file when it is closed, and leaves no process', async () => {
  const { call, close } = pool();
  const { value } = (await call('pid')) as { value: number };
  const calls = Promise.allSettled([call('hang'), call('pid')]);
  await close();
  expect(await calls).toMatchObject([{ reason: { code: 'cancelled' } }, { reason: { code: 'cancelled' } }]);
  expect(() => process.kill(value, 0)).toThrow('ESRCH');
});

it('leaves no hanging process when its parent is killed', async () => {
  const script = `const { ProcessPool } = await import(${JSON.stringify(POOL)});
    const pool = new ProcessPool(${JSON.stringify(CALLS)}, 1, { seconds: 60, bytes: 2 ** 30 });
    const { value } = await pool.call({ name: 'pid' });
    pool.call({ name: 'hang' });
    setImmediate(() => process.stdout.write(String(value)));`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script]);
  const pid = Number(String((await once(parent.stdout, 'data'))[0]));
  expect(isAlive(pid)).toBe(true);
  parent.kill('SIGKILL');
  await expect.poll(() => isAlive(pid), { timeout: 20_000 }).toBe(false);
});
