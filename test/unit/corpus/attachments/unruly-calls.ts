// What a parser may do to its process.
import { get } from 'node:http';

export const pid = () => process.pid;
export const crash = () => process.kill(process.pid, 'SIGKILL');
export const connect = (url: string) =>
  new Promise((resolve, reject) => get(url, resolve).on('error', reject));

export function hang() {
  for (;;);
}

/** Outside the heap. */
export function grow() {
  const memory = new WebAssembly.Memory({ initial: 10_000 });
  new Uint8Array(memory.buffer).fill(1);
  hang();
}
