import { expect, onTestFinished, test } from 'vitest';
import { describeFilter, restoreFilter, storeFilter } from '../../../../app/project/search/stored-filter.ts';
import { Project } from '../../../../app/store/project.ts';
import { officeMail } from '../../../office.ts';
import { workbench } from '../../../workbench.ts';

function open(file: string) {
  const project = new Project(file);
  onTestFinished(() => project.close());
  return project;
}

test('a stored filter finds the same documents in a project whose rows are numbered otherwise', async () => {
  const [first, second] = [workbench(), workbench()];
  await first.add('a.mbox', officeMail(30));
  await second.add('b.mbox', officeMail(19, { first: 11 }) + officeMail(11));
  const ingrid = await first.person('ingrid');
  const filter = {
    any: [{ people: [ingrid.id], role: 'from' }, { documents: Int32Array.of(2, 3) }],
    not: { query: 'cider', since: Date.UTC(2001, 0, 10) },
  };
  const stored = JSON.parse(JSON.stringify(storeFilter(open(first.file), filter)));
  const expected = await first.keys(filter);
  expect(await second.keys(filter)).not.toEqual(expected);
  expect(await second.keys(restoreFilter(open(second.file), stored))).toEqual(expected);
  expect(describeFilter(stored)).toBe(
    '(from ingrid.halvorsen@example.org or 2 chosen documents) and not (search “cider” and from 2001-01-10 on (UTC))',
  );
});
