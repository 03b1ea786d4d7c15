import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFilter } from '../../../app/cli/selecting.ts';
import { restoreFilter, storeFilter } from '../../../app/project/search/stored-filter.ts';
import { Project } from '../../../app/store/project.ts';
import { momentsAt, toLocal } from '../../../app/wording/time-zone.ts';
import { mboxEntry } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const mail = (Subject, date) =>
  mboxEntry({ Subject, Date: date, From: 'a@example.org', To: 'c@example.org', 'X-Origin': 'Ada' }, Subject);

test('a moment is local by the rules of its day, at the change of the clocks too', () => {
  const local = (at, zone) => new Date(toLocal(Date.parse(at), zone)).toISOString().slice(0, 16);
  expect(local('2001-04-01T07:59Z', 'America/Chicago')).toBe('2001-04-01T01:59');
  expect(local('2001-04-01T08:00Z', 'America/Chicago')).toBe('2001-04-01T03:00');
  expect(local('2001-12-31T18:15Z', 'Asia/Kathmandu')).toBe('2002-01-01T00:00');
  expect(momentsAt(Date.UTC(2001, 3, 1, 2, 30), 'America/Chicago')).toEqual([]);
  expect(momentsAt(Date.UTC(2001, 9, 28, 1, 30), 'America/Chicago')).toHaveLength(2);
});

test('what is shown, found and counted agrees in the zone; days, timestamps and stored filters stay', async () => {
  const { add, call, run, path, service } = workbench();
  await add(
    'a.mbox',
    mail('evening', '31 May 2001 21:00 -0500') + mail('midnight', '31 May 2001 19:00 -0500'),
  );
  await add('p.csv', 'id,title,abstract,date\np,patent,clay,2001-06-01\n');
  await add(
    'm.csv',
    'id,from,subject,body,date\nd,b@example.org,day,wool,2001-06-01\nt,b@example.org,timed,flax,2001-05-31 19:00 -0500\n',
  );
  const rows = async (filter) => call('documents.rows', { ids: await call('documents.find', { filter }) });
  const titles = async (filter) => (await rows(filter)).map(({ title }) => title).sort();
  const months = async () =>
    (await call('documents.timeline', { filter: {} })).months.map(({ count }) => count);
  const project = new Project((await call('project.overview')).path);
  const june = [{ since: Date.UTC(2001, 5) }, { query: 'since:2001-06' }];
  const stored = june.map((filter) => storeFilter(project, filter));
  expect(await months()).toEqual([5]);

  await call('edit.timeZone', { zone: 'america/chicago' });
  expect((await call('project.overview')).timeZone).toBe('America/Chicago');
  expect(await months()).toEqual([3, 2]);
  for (const filter of june) expect(await titles(filter)).toEqual(['day', 'patent']);
  for (const filter of stored) expect(await titles(restoreFilter(project, filter))).toHaveLength(5);
  project.close();
  expect(await titles(await readFilter(service, { since: '2001-06-01T01:00Z' }))).toEqual(['evening']);
  expect(await titles({ query: 'until:"2001-05-31 20:00"' })).toEqual(['midnight', 'timed']);
  expect((await rows({ query: 'evening' }))[0].localDate).toBe(Date.UTC(2001, 4, 31, 21));
  await run('export', { what: 'documents', out: path('d.json'), filter: { query: 'evening' } });
  expect(JSON.parse(readFileSync(path('d.json'), 'utf8'))[0].date).toBe('2001-06-01T02:00:00.000Z');
  await run('export', { what: 'ties', out: path('t.json') });
  expect(JSON.parse(readFileSync(path('t.json'), 'utf8'))[0].last).toBe('2001-06-01T02:00:00.000Z');
  expect((await call('ties.custodians', { filter: {} }))[0].months).toEqual([
    { value: Date.UTC(2001, 4), count: 2 },
  ]);

  for (const zone of ['CST', 'Mars/Olympus'])
    await expect(call('edit.timeZone', { zone })).rejects.toThrow('does not name one time zone');
  await call('edit.timeZone', { zone: 'new york' });
  expect((await call('project.overview')).timeZone).toBe('America/New_York');
  await call('history.undo');
  await call('history.undo');
  expect(await months()).toEqual([5]);
});
