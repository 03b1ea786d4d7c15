import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';

export const SKEIN = join(import.meta.dirname, '../../bin/skein.js');

export function start(args: string[], options = {}) {
  return spawn(process.execPath, [SKEIN, ...args], options);
}

export async function outcomeOf(child: ReturnType<typeof start>) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}

/** Runs the built command. */
export function skein(...args: string[]) {
  return outcomeOf(start(args));
}

export async function skeinJson(...args: string[]) {
  const { code, stdout, stderr } = await skein(...args, '--json');
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A failure is one sentence on the last line, with no stack. */
export function expectRefusal({ code, stderr }, expectedCode: number, message: RegExp) {
  expect([code, stderr.trim().split('\n').at(-1)]).toEqual([expectedCode, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
}
