import { expect, test } from 'vitest';
import { readFilter } from '../../app/cli/selecting.ts';
import { officeMail } from '../office.ts';
import { workbench } from '../workbench.ts';

const FORMAT_1 = `${import.meta.dirname}/../formats/format-1.skein`;

test('a value that the project does not know is refused, and never answered with nothing', async () => {
  const { service } = workbench(FORMAT_1);
  const refusals: [object, RegExp][] = [
    [{ label: 'harbor' }, /no label “harbor”; it has .*“harbour”/],
    [{ prediction: 'theater' }, /no predicted label “theater”; it has .*“theatre”/],
    [{ class: 'A61B' }, /no patent in the class “A61B”/],
    [{ cluster: [1, 4] }, /Run 1 has no cluster 4/],
    [{ run: 7 }, /no run 7/],
    [{ since: '2001-03-03', until: '2001-03-03' }, /must come after --since/],
  ];
  for (const [flags, message] of refusals) await expect(readFilter(service, flags)).rejects.toThrow(message);
  expect(
    await readFilter(service, { label: 'Harbour', prediction: 'THEATRE', cluster: [0, 3] }),
  ).toMatchObject({
    label: 'harbour',
    prediction: 'theatre',
    clusters: [0, 3],
  });
});

test('clusters and predictions cannot be asked for before there are any', async () => {
  const { service, add } = workbench();
  await add('a.mbox', officeMail(3));
  await expect(readFilter(service, { cluster: [0] })).rejects.toThrow(/not been clustered/);
  await expect(readFilter(service, { prediction: 'x' })).rejects.toThrow(/no model/);
});

test('a prediction also finds the documents that came after the model', async () => {
  const { service, add, call, keys } = workbench(FORMAT_1);
  await call('review.finishSample');
  await add('more.mbox', officeMail(63));
  expect(await keys(await readFilter(service, { prediction: 'theatre' }))).toHaveLength(21);
});

test('a main group does not take in the groups whose numbers start like its own', async () => {
  const { add, keys } = workbench();
  await add('p.csv', 'id,title,cpc\na,A scope,A61B1/04\nb,B scope,A61B1/00\nc,Clamp,A61B17/00\n');
  expect(await keys({ class: 'A61B1' })).toEqual(['a', 'b']);
  expect(await keys({ class: 'a61b 1/00' })).toEqual(['a', 'b']);
  expect(await keys({ class: 'A61B1/04' })).toEqual(['a']);
  expect(await keys({ class: 'A61' })).toEqual(['a', 'b', 'c']);
});
