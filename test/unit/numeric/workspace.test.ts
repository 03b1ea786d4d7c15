import { expect, test } from 'vitest';
import { Block } from '../../../app/numeric/block.ts';
import { Workspace } from '../../../app/numeric/workspace.ts';

test('released memory goes to one later workspace, and the old one refuses work', () => {
  const old = new Workspace();
  new Block(old, 5000, 8).values.fill(1);
  old[Symbol.dispose]();
  old[Symbol.dispose]();
  using first = new Workspace();
  using second = new Workspace();
  expect(first.buffer.byteLength).toBeGreaterThan(5000 * 8 * 4);
  expect(second.buffer.byteLength).toBeLessThan(5000 * 8 * 4);
  expect(new Block(first, 5000, 8).values.includes(1)).toBe(false);
  expect(() => new Block(old, 1, 1)).toThrow('after its release');
});
