import { addressOf, mboxEntry, TEAMS } from './office.ts';

const READER = addressOf(TEAMS.orchard.people[0]);

/** `count` messages on as many days. `#` in a header or the body stands for the message's number. */
export function series(count: number, headers: Record<string, string>, body: string, first = 0) {
  return Array.from({ length: count }, (_, at) => {
    const Date_ = new Date(Date.UTC(2002, 0, 1 + first + at, 9, 7)).toUTCString();
    return mboxEntry({ To: READER, Date: Date_, ...headers }, body).replaceAll('#', String(first + at));
  }).join('');
}

export const newsletter = (count: number, first = 0) =>
  series(
    count,
    { From: 'Zelda Quill <zelda.quill@gazette.example>', Subject: 'Comet gazette #' },
    'Telescope, nebula, comet and eclipse, issue #. To unsubscribe, write to us.',
    first,
  );

export const alerts = (count: number) =>
  series(
    count,
    { From: 'noreply@example.org', Subject: 'Backup finished #' },
    'Disk volume # was copied to tape without errors.',
  );

export const spam = (count: number) =>
  series(
    count,
    { From: 'seller#@shop#.example', Subject: 'Cheap watches #' },
    'Chronograph and bracelet, 80% off. Order now!!!',
  );
