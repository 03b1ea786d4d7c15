import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ProjectService } from '../../../app/project/service.ts';
import { SUGGESTION_METHODS } from '../../../app/protocol/suggestion.ts';
import { loadArrays, saveArrays } from '../../../app/store/arrays.ts';
import { Project } from '../../../app/store/project.ts';
import { citingPatents, fieldOf, patentId, weekOf } from '../../citing.ts';
import { officeMail, TEAMS } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

const draft = { text: 'A ladder and a basket for the apple harvest, against frost' };
const idsOf = ({ leading }) => leading.map(({ id }) => id);

async function patents(options = {}) {
  const bench = workbench();
  await bench.add('patents.csv', citingPatents(150, options));
  const suggest = async (request = {}) => (await bench.run('suggest', { draft, ...request })).rankings[0];
  return { ...bench, suggest };
}

test('every method keeps to the field of the text, best first', async () => {
  const { suggest } = await patents();
  for (const method of Object.keys(SUGGESTION_METHODS)) {
    for (const compare of ['cosine', 'product']) {
      const ranking = await suggest({ method, compare, top: 8 });
      expect(idsOf(ranking).map(fieldOf), `${method} ${compare}`).toEqual(Array(8).fill('orchard'));
      const scores = ranking.leading.map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((first, second) => second - first));
    }
  }
});

test('the blend finds a much cited document that shares no word, and says who cites it', async () => {
  const { suggest } = await patents();
  const { leading } = await suggest({ top: 5 });
  const founder = leading.find(({ id }) => id === patentId(0));
  expect(founder).toMatchObject({ similarity: 0, reasons: { words: [], cites: [] } });
  expect(founder.reasons.citedBy.map(({ id }) => fieldOf(id))).toEqual(Array(3).fill('orchard'));
  const shared = leading.flatMap(({ reasons }) => reasons.words);
  expect(new Set(shared)).toEqual(new Set(['ladder', 'basket', 'apple', 'harvest', 'frost']));
  expect(idsOf(await suggest({ method: 'tfidf', top: 150 }))).not.toContain(patentId(0));
});

test('a date keeps to earlier documents, and undated ones are left out aloud', async () => {
  const { suggest, add, warnings } = await patents();
  await add('more.csv', 'id,title,text\nundated,Ladder,apple harvest basket');
  const { leading } = await suggest({ before: weekOf(30), top: 200, unit: 'publication' });
  expect(idsOf({ leading }).toSorted()).toEqual(Array.from({ length: 30 }, (_, number) => patentId(number)));
  expect(warnings.at(-1)).toBe('Left out for want of a date: 1 document.');
  await expect(suggest({ before: 'soon' })).rejects.toMatchObject({ code: 'usage' });
});

test('a date or a shorter list only strikes documents, and the rest keep their scores and order', async () => {
  const { suggest } = await patents();
  for (const method of Object.keys(SUGGESTION_METHODS)) {
    const all = await suggest({ method, top: 150 });
    expect(await suggest({ method, top: 150, before: '2030-01-01' }), method).toEqual(all);
    const earlier = all.leading.filter(({ date }) => date < Date.parse(weekOf(60))).slice(0, 5);
    expect(earlier).toHaveLength(5);
    expect((await suggest({ method, top: 5, before: weekOf(60) })).leading, method).toEqual(earlier);
  }
});

test('its own family is left out, by its id, by a member, or by the number of the draft', async () => {
  const { suggest } = await patents();
  const family = [3, 6, 9].map(patentId);
  for (const request of [{ family: 'F1' }, { family: family[1] }, { draft: { ...draft, id: family[2] } }]) {
    const ranking = await suggest({ ...request, top: 100 });
    expect(ranking.family.map(({ id }) => id)).toEqual(family);
    const named = ranking.leading.flatMap(({ id, reasons }) => [
      { id },
      ...reasons.citedBy,
      ...reasons.cites,
    ]);
    expect(named.filter(({ id }) => family.includes(id))).toEqual([]);
  }
  await expect(suggest({ family: 'F2' })).rejects.toThrow('no family or document with the id “F2”');
});

test('the fit is kept in the project until the corpus changes', async () => {
  const { suggest, call, add, file } = await patents();
  expect(await call('suggestions.find', { draft })).toBeNull();
  const fitted = await suggest();
  const reopened = new ProjectService(file);
  const found = await reopened.call('suggestions.find', { draft });
  reopened.close();
  expect(found).toEqual({
    rankings: [fitted],
    fittedOn: expect.toSatisfy((count) => count > 100),
    unit: 'family',
    undated: 0,
    revision: expect.any(String),
  });

  await add('more.csv', `id,title,text\ncopy,,"${draft.text}"`);
  expect(await call('suggestions.ready')).toBe(false);
  expect(idsOf(await suggest())[0]).toBe('copy');
});

test('a fit for other features is made again', async () => {
  const { suggest, file } = await patents();
  await suggest();
  const project = new Project(file);
  const kept = loadArrays<{ stamp: string[] }>(project, 'suggestion joint')!;
  saveArrays(project, 'suggestion joint', {
    ...kept,
    stamp: [kept.stamp[0].replace(/\d+$/, 'words,length')],
  });
  project.close();
  const reopened = new ProjectService(file);
  expect(await reopened.call('suggestions.ready', {})).toBe(false);
  reopened.close();
});

test('marks rank the rest again, and leave no trace', async () => {
  const { suggest, run, path, write } = await patents();
  const mixed = { draft: { text: 'apple harvest berth quay' }, top: 150 };
  const plain = await suggest(mixed);
  const firstOf = (field) =>
    idsOf(plain)
      .filter((id) => fieldOf(id) === field)
      .slice(1, 4);
  for (const [wanted, unwanted] of [
    ['orchard', 'harbour'],
    ['harbour', 'orchard'],
  ]) {
    const [relevant, irrelevant] = [firstOf(wanted), firstOf(unwanted)];
    const marked = await suggest({ ...mixed, relevant, irrelevant, out: path(`${wanted}.csv`) });
    expect(idsOf(marked).slice(0, 3)).toEqual(relevant);
    expect(idsOf(marked).filter((id) => irrelevant.includes(id))).toEqual([]);
    const meanRank = (ranking) => {
      const rest = idsOf(ranking).filter((id) => ![...relevant, ...irrelevant].includes(id));
      const ranks = rest.flatMap((id, at) => (fieldOf(id) === wanted ? at : [])).slice(0, 20);
      return ranks.reduce((sum, rank) => sum + rank) / ranks.length;
    };
    expect(meanRank(marked)).toBeLessThan(meanRank(plain));
    expect(readFileSync(path(`${wanted}.csv`), 'utf8')).toContain(
      `"${relevant.join('; ')}","${irrelevant.join('; ')}"`,
    );
  }
  expect(await suggest(mixed)).toEqual(plain);

  const [early, late] = [patentId(0), patentId(90)];
  expect(idsOf(await suggest({ relevant: [late], before: weekOf(30) }))).not.toContain(late);
  expect(idsOf(await suggest({ irrelevant: [patentId(3)], top: 100 }))).not.toContain(patentId(6));
  await expect(suggest({ relevant: ['nothing'] })).rejects.toThrow('has the id “nothing”');
  await expect(suggest({ relevant: [early], irrelevant: [early] })).rejects.toThrow('marked both');
  const queries = write('new.csv', 'id,title,text\na,,apple\nb,,quay');
  await expect(run('suggest', { queries, relevant: [early] })).rejects.toThrow('several texts');
});

test('the text is stored only when asked, once, and never over a document', async () => {
  const { suggest, run, keys, folder, path } = await patents();
  const secret = { id: patentId(1), text: `${draft.text} zanzibarite` };
  const isOnDisk = () => readdirSync(folder).some((name) => readFileSync(path(name)).includes('zanzibarite'));
  await suggest({ draft: secret });
  expect(isOnDisk()).toBe(false);
  expect(await run('keepDrafts', { draft: secret })).toEqual({ kept: 1 });
  expect(await run('keepDrafts', { draft: secret })).toEqual({ kept: 0 });
  expect(isOnDisk()).toBe(true);
  expect(await keys({ query: 'zanzibarite' })).toEqual([expect.stringMatching(`^${patentId(1)}-`)]);
});

test('a kept draft is left out of its own list, and a list from before it is not saved', async () => {
  const { run, path } = await patents();
  const { revision } = await run('suggest', { draft });
  await run('keepDrafts', { draft });
  const [{ leading, itself, family }] = (await run('suggest', { draft })).rankings;
  expect([itself.id, family]).toEqual(['draft', []]);
  expect(leading.map(({ id }) => id)).not.toContain('draft');
  await expect(run('suggest', { draft, revision, out: path('list.csv') })).rejects.toThrow('has changed');
});

test('without citations, and on mail, the blend goes by words and subjects', async () => {
  const unlinked = await patents({ linked: false });
  const office = workbench();
  await office.add('office.mbox', officeMail(60));
  for (const { run } of [unlinked, office]) {
    const { rankings, fittedOn } = await run('suggest', { draft, top: 10 });
    const firstWords = rankings[0].leading.map(({ title }) => title.split(' ')[0]);
    expect([fittedOn, firstWords.filter((word) => TEAMS.orchard.words.includes(word)).length]).toEqual([
      0, 10,
    ]);
  }
});

test('a text with no known word gets nothing, and a corpus without words is refused', async () => {
  const { suggest, warnings } = await patents();
  expect(idsOf(await suggest({ draft: { text: 'xylophone' } }))).toEqual([]);
  expect(warnings.at(-1)).toBe('No document shares a word with “draft”.');

  const wordless = workbench();
  await wordless.add('empty.csv', 'id,title,text\na,1,2\nb,3,4');
  await expect(wordless.run('suggest', { draft })).rejects.toThrow('no words that tell them apart');
});

test('a draft falls in the cluster of its words', async () => {
  const { call, clusterWith } = await clusteredOffice();
  const memberships = await call('suggestions.memberships', { run: 1, draft });
  expect(1 + memberships.indexOf(Math.max(...memberships))).toBe((await clusterWith('apple')).id);
});

test('similar documents are of the same field, without the document and its family', async () => {
  const { call } = await patents();
  const ids = await call('documents.find', { filter: {}, order: 'oldest' });
  const similar = await call('documents.similar', { id: ids[3], limit: 200 });
  const rows = await call('documents.rows', { ids: similar.map(({ document }) => document) });
  expect(new Set(rows.map(({ label }) => label))).toEqual(new Set(['orchard']));
  expect(rows.length).toBeGreaterThan(30);
  expect(rows.filter(({ key }) => [3, 6, 9].map(patentId).includes(key))).toEqual([]);
});
