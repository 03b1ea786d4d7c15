import { expect, test } from 'vitest';
import { displayName } from '../../../app/corpus/people/names.ts';

test('control characters are no part of a name', () => {
  expect(['\x10\x04', 'Stone,\x01Ada'].map(displayName)).toEqual(['', 'Ada Stone']);
});
