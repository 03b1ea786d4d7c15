import { expect, test } from 'vitest';
import { MANAGER, mboxEntry, officeMail, TEAMS } from '../../../office.ts';
import { clusteredOffice, workbench } from '../../../workbench.ts';

const visible = (html: string) =>
  html
    .replace(/<style>.*<\/style>/s, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');

test('a report shows the clusters, the people who bridge them and the settings, and loads nothing', async () => {
  const { run } = await clusteredOffice();
  const html = (await run('previewReport')).html;
  expect(html.match(/<article/g)).toHaveLength(3);
  expect(visible(html)).toContain('Memberships People 1 9 3 1');
  expect(visible(html)).toMatch(new RegExp(`Bridging people.*${MANAGER}.*Seed: 0`));
  expect(html).not.toMatch(/<script|<link|<img|src=|href="(?!#)|url\(/);
});

test('text from the corpus and from the analyst stays text', async () => {
  const hostile = '<img src=x onerror=alert(1)>';
  const { run, call, add } = workbench();
  await add(
    'a.mbox',
    officeMail(12)
      .replace(/^Subject: /gm, `Subject: ${hostile} `)
      .replace(/^From: [^<]*/gm, `From: "${hostile}" `),
  );
  await run('cluster', { k: 2 });
  await call('edit.cluster', { run: 1, cluster: 1, name: hostile, note: `</p>${hostile}` });
  const html = (await run('previewReport', { title: hostile, notes: true })).html;
  expect(html).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(html).not.toContain('<img');
});

test('the analyst picks the clusters and sections, and can leave out quoted text', async () => {
  const { run, clusterWith } = await clusteredOffice();
  const filter = { clusters: [(await clusterWith('cargo')).id] };
  const html = (await run('previewReport', { filter, section: ['summary', 'clusters'], omitText: true }))
    .html;
  expect([...html.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id)).toEqual(['summary', 'clusters']);
  expect(html.match(/<article/g)).toHaveLength(1);
  expect(html).not.toMatch(/<q>|skein-record/);
  expect((await run('previewReport', { filter })).html).toContain('<q>');
});

test('with pseudonyms no name, address or path is left anywhere in the file', async () => {
  const about = (day: number) =>
    mboxEntry(
      {
        From: 'noor.whitlock@example.org',
        To: 'petra.lindqvist@example.org',
        Subject: 'Lindqvist cargo',
        Date: `${day} Jan 2002 10:00 +0000`,
      },
      `Adeyemi berth Lindqvist tide ${day} Fontaine.`,
    );
  const { run, call, person, folder } = await clusteredOffice([1, 2, 3, 4, 5, 6].map(about).join(''));
  await call('edit.cluster', { run: 1, cluster: 1, name: 'Odile Marchetti’s plans', note: 'Ask Thornbury' });
  await call('edit.mergePeople', { people: [(await person('Okonkwo')).id, (await person('Vasquez')).id] });
  const names = [MANAGER, ...Object.values(TEAMS).flatMap(({ people }) => people)].flatMap((name) =>
    name.split(' '),
  );
  const revealing = new RegExp([...names, 'example\\.org', folder, 'skein-record'].join('|'), 'i');
  expect((await run('previewReport')).html).toMatch(revealing);
  const html = (await run('previewReport', { pseudonyms: true, notes: true })).html;
  expect(revealing.exec(html)?.[0]).toBeUndefined();
  expect(html).toContain('Person 1');
});

test('patents get tables of cluster by year and by applicant', async () => {
  const { add, run } = workbench();
  const rows = Array.from({ length: 12 }, (_, at) =>
    at < 8
      ? `US${9000000 + at}B2,Press ${at},cider press screw basket,A press.,${2019 + (at % 2)}-05-01,Cider Works Ltd`
      : `US${9000000 + at}B2,Crane ${at},harbour crane jib hoist,A crane.,2020-05-01,Quay Cranes Inc`,
  );
  await add('patents.csv', `id,title,abstract,claims,date,assignee\n${rows.join('\n')}`);
  await run('cluster', { k: 2 });
  const text = visible((await run('previewReport', { section: ['years', 'applicants'] })).html);
  expect(text).toMatch(/Cluster 2019 2020 1 \D+ 4 4 2 \D+ 4 /);
  expect(text).toMatch(/Cluster Cider Works Ltd Quay Cranes Inc 1 \D+ 8 2 \D+ 4 /);
});

test('a report owns up to newer and removed documents, and names no cluster that it leaves out', async () => {
  const { add, call, run } = await clusteredOffice();
  await run('remove', { filter: { documents: [1, 2] } });
  const { run: id } = await run('cluster', { k: 3 });
  await call('edit.cluster', { run: id, cluster: 2, name: 'Privileged' });
  await add('more.mbox', officeMail(3, { first: 60 }));
  const { html } = await run('previewReport');
  expect(html).toContain('Name cluster 2 “Privileged”');
  expect(html).toContain('3 messages came after the clusters were fitted. They were placed');
  const text = visible((await run('previewReport', { filter: { clusters: [1, 3] } })).html);
  expect(text).toContain('2 messages came after');
  expect(text).toContain('removed 2 documents');
  expect(text).not.toContain('Privileged');
  expect((await run('previewReport', { filter: { clusters: [1] } })).html).toContain('<b>1</b>cluster</p>');
});
