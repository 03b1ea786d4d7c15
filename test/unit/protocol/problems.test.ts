import { expect, it } from 'vitest';
import { describeProblem as inTerminal } from '../../../app/cli/problems.ts';
import { fromFailure, toFailure } from '../../../app/protocol/errors.ts';
import { describeProblem as inWindow } from '../../../renderer/state/problems.ts';
import { readNamed } from '../corpus/tables/reading.ts';

it('words one error for the terminal and for the window, after it has crossed between processes', async () => {
  const thrown = await readNamed('id,text,date\n1,clay,01/02/2024\n').catch((error) => error);
  const error = fromFailure(structuredClone(toFailure(thrown)));
  expect(error.message).not.toContain('--');
  expect(inTerminal(error)).toBe(`${error.message} See --date-order dmy|mdy|ymd.`);
  expect(inWindow(error)).toBe(`${error.message} See “Date order”.`);
});

it('leaves the analyst’s own text alone where it looks like a flag', async () => {
  const error = await readNamed('--encoding,prose\n1,clay\n').catch((error) => error);
  expect(inWindow(error)).toContain('"--encoding"');
});
