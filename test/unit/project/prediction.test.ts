import { describe, expect, test } from 'vitest';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import { checkSize } from '../../../app/project/prediction/model-input.ts';
import { MODEL_TITLES, SERIES_MODELS, trainRequest } from '../../../app/protocol/prediction.ts';
import { officeMail, TEAMS } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const QUICK = { backend: 'cpu', hidden: 8, epochs: 25 };
const LABELS = ['10', '=fruit, "ripe"', '__proto__'];
const VOCABULARIES = Object.values(TEAMS).map(({ words }) => words.split(' '));
const quote = (text: string) => `"${text.replaceAll('"', '""')}"`;

interface Papers {
  first?: number;
  label?: (number: number) => string;
  price?: (number: number) => string;
}

/** Paper n is on subject n mod 3 and cites the last on it. Every tenth has no word of its subject. */
async function addPapers(bench, count: number, { first = 0, label, price = () => '' }: Papers = {}) {
  const numbers = Array.from({ length: count }, (_, at) => first + at);
  const rows = numbers.map((number) => {
    const random = createRandom(number);
    const sentence = () =>
      Array.from({ length: 5 }, () => VOCABULARIES[number % 3][randomInteger(random, 12)]).join(' ');
    const text =
      number % 10 === 9 ? 'Nothing worth mentioning.' : `Meeting agenda attached. The ${sentence()}.`;
    return `p${number},Paper,${text},${quote(label?.(number) ?? (number < 45 ? LABELS[number % 3] : ''))},${quote(price(number))}`;
  });
  const links = numbers.filter((number) => number >= 3).map((number) => `p${number},p${number - 3}`);
  await bench.run('import', {
    inputs: [bench.write(`papers${first}.csv`, ['id,title,text,label,Price', ...rows].join('\n'))],
    links: [bench.write(`links${first}.csv`, ['source,target', ...links].join('\n'))],
  });
  return bench;
}

const papers = (options?: Papers) => addPapers(workbench(), 90, options);

async function explanations({ call }, model?: number) {
  const ids = [...(await call('documents.find', { filter: {} }))].sort((left, right) => left - right);
  return Promise.all(ids.map((document) => call('models.explain', { model, document })));
}

const mistakes = (all) => all.filter(({ predicted }, number) => predicted !== LABELS[number % 3]).length;

describe('labels', () => {
  test('with no model named, all are compared, every document is predicted, and each prediction is explained', async () => {
    const bench = await papers();
    const model = await bench.run('train', QUICK);
    expect(model.candidates.map(({ name }) => name)).toEqual([
      'logistic',
      'sgc',
      'ssgc',
      'self-trained',
      'linked-rnn',
    ]);
    expect(model).toMatchObject({
      predictions: 90,
      training: 34,
      validation: 11,
      backend: 'cpu',
      classes: LABELS,
    });
    expect(model.description).toContain(
      model.candidates.toSorted((left, right) => right.share - left.share)[0].title,
    );
    expect(model.curve[0]).toMatchObject({ model: 'LinkedRNN', epoch: 5 });

    const all = await explanations(bench);
    expect(mistakes(all)).toBe(0);
    const { confidence, alternatives, sentences, neighbours } = all[60];
    expect(confidence + alternatives[0].probability + alternatives[1].probability).toBeCloseTo(1, 5);
    expect(sentences.map(({ text }) => text)).toContain('Meeting agenda attached.');
    expect(sentences.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 5);
    expect(neighbours.map(({ document }) => document).sort()).toEqual([58, 64]);

    const { documents } = await bench.call('models.confusion');
    expect(documents.flatMap((row, known) => row[known])).toHaveLength(11 * model.scores.microF1);
    documents.forEach((row, known) => expect(row.flat().filter((id) => (id - 1) % 3 !== known)).toEqual([]));
    expect(await bench.keys({ label: null })).toHaveLength(45);
  });

  test.each(Object.keys(MODEL_TITLES).filter((name) => !SERIES_MODELS.includes(name)))(
    '%s learns',
    async (name) => {
      const bench = await papers({ label: (number) => (number % 2 ? LABELS[number % 3] : '') });
      await bench.run('train', { backend: 'cpu', epochs: 30, model: name });
      expect(mistakes(await explanations(bench))).toBeLessThan(12);
    },
  );

  test('links predict the papers whose text says nothing, which the RNN cannot', async () => {
    const bench = await papers();
    await bench.run('train', { ...QUICK, model: 'rnn' });
    expect(mistakes(await explanations(bench))).toBeGreaterThanOrEqual(6);
    await bench.run('train', { ...QUICK, model: 'linked-rnn' });
    expect(mistakes(await explanations(bench))).toBeLessThanOrEqual(1);
  });

  test('a seed repeats a result, and a saved model gives it again on wasm and predicts later imports', async () => {
    const bench = await papers();
    await bench.run('train', QUICK);
    await bench.run('train', QUICK);
    expect(await bench.run('predict', { model: 1, backend: 'wasm' })).toMatchObject({
      id: 3,
      reuses: 1,
      backend: 'wasm',
    });
    const [first, second, onWasm] = await Promise.all([1, 2, 3].map((model) => explanations(bench, model)));
    expect(second.map(({ confidence }) => confidence)).toEqual(first.map(({ confidence }) => confidence));
    first.forEach(({ confidence }, row) => expect(onWasm[row].confidence).toBeCloseTo(confidence, 4));

    await addPapers(bench, 30, { first: 90 });
    await bench.add('other.csv', 'id,title,text\nx,Aardvark,Aardvark abacus.\ny,Abacus,Aardvark abacus.');
    expect((await bench.call('models.get')).newer).toBe(32);
    const stages = new Set<string>();
    const later = await bench.run(
      'predict',
      { backend: 'cpu' },
      { onProgress: ({ stage }) => stages.add(stage) },
    );
    expect(later).toMatchObject({ predictions: 122, newer: 0, reuses: 1 });
    expect([...stages].join()).not.toMatch(/Training|Fitting/);
    expect(mistakes((await explanations(bench)).slice(0, 120))).toBe(0);
  });

  test('mail is linked by its people, and a class of one is learnt from', async () => {
    const bench = workbench();
    await bench.add('office.mbox', officeMail(60));
    for (const [team, label] of LABELS.entries()) {
      await bench.call('edit.label', { documents: [1, 4, 7, 10, 13].map((id) => id + team), label });
    }
    await bench.call('edit.label', { documents: [60], label: 'rare' });
    expect((await bench.run('train', { ...QUICK, sample: 100 })).classes).toContain('rare');
    const all = await explanations(bench);
    expect(mistakes(all.slice(0, 59))).toBeLessThanOrEqual(2);
    expect(all[31].neighbours.map(({ document }) => document % 3)).toEqual([2, 2, 2]);
  });

  test('a network that trains on a sample smaller than the corpus predicts all of it', async () => {
    const bench = await addPapers(workbench(), 300, {
      label: (number) => (number % 2 ? LABELS[number % 3] : ''),
    });
    const model = await bench.run('train', { backend: 'cpu', epochs: 40, model: 'linked-rnn', sample: 100 });
    expect(model.scores.microF1).toBeGreaterThan(0.95);
    expect(mistakes(await explanations(bench))).toBeLessThan(10);
  });

  test('evaluate gives the table, the six variants and the layers, and saves nothing', async () => {
    const bench = await papers({ label: (number) => LABELS[number % 3] });
    const { rows } = await bench.run('evaluatePrediction', {
      ...QUICK,
      epochs: 5,
      splits: 2,
      shares: [30, 50],
      models: ['sgc', 'default'],
    });
    expect(Object.values(Object.groupBy(rows, ({ study }) => study)).map(({ length }) => length)).toEqual([
      4, 6, 4,
    ]);
    expect(rows[1]).toMatchObject({ title: 'SGC', share: 50, microF1: 1, macroF1: 1 });
    const bands = rows[3].reliability;
    expect(bands.reduce((sum, { count }) => sum + count, 0)).toBe(2 * 27);
    expect(bands.reduce((sum, { right }) => sum + right, 0)).toBeCloseTo(2 * 27 * rows[3].microF1);
    expect(await bench.call('models.list')).toEqual([]);
  });

  test('the progress of evaluate is that of the whole, and never goes back', async () => {
    const bench = await papers({ label: (number) => LABELS[number % 3] });
    const shares: number[] = [];
    await bench.run(
      'evaluatePrediction',
      { ...QUICK, epochs: 3, splits: 1, studies: ['layers'] },
      { onProgress: ({ done, total }) => total && shares.push(done / total) },
    );
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([...new Set(shares)]).toEqual([0, 0.25, 0.5, 0.75]);
  });
});

describe('numbers', () => {
  test.each([
    ['a decimal point', (price: number) => `${price}.5`],
    ['a decimal comma and thousands', (price: number) => `${price.toLocaleString('de-DE')},50 €`],
  ])('a column written with %s is predicted in its own units', async (_, write) => {
    const bench = await papers({
      price: (number) => (number < 60 ? write(1000 * (1 + (number % 3))) : 'n/a'),
    });
    expect((await bench.call('models.targets')).columns).toEqual(['Price']);
    expect(await bench.run('train', { ...QUICK, column: 'price' })).toMatchObject({
      target: 'column',
      classes: [],
    });
    const unknown = (await explanations(bench)).slice(60);
    const errors = unknown.map(({ predicted }, number) => predicted - 1000 * (1 + (number % 3)));
    // Guessing the mean would be off by 816.
    expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(300);
    expect(
      unknown.filter(({ predicted, interval: [low, high] }) => !(low < predicted && predicted < high)),
    ).toEqual([]);
  });

  test("the next value is the step after each series' last, and beats the last value", async () => {
    const bench = workbench();
    const valueAt = (id: number, step: number) => 1000 * id + (10 + id) * [0, 3, 1][(step + id) % 3];
    const lengthOf = (id: number) => 20 + (id % 2);
    const rows = Array.from({ length: 12 }, (_, id) =>
      Array.from({ length: lengthOf(id) }, (_, step) => `s${id},${step},${valueAt(id, step)}`),
    );
    await bench.run('import', {
      series: [bench.write('series.csv', ['id,step,value', ...rows.flat(), 'single,0,7'].join('\n'))],
    });

    const model = await bench.run('train', QUICK);
    expect(model).toMatchObject({ target: 'next-value', predictions: 13 });
    expect(model.scores.mse).toBeLessThan(model.candidates.find(({ name }) => name === 'last-value').mse / 5);
    for (const [id, { predicted }] of (await explanations(bench)).slice(0, 12).entries()) {
      expect(Math.abs(predicted - valueAt(id, lengthOf(id)))).toBeLessThan(5);
    }
    await bench.run('train', { model: 'last-value' });
    expect((await explanations(bench)).map(({ predicted }) => predicted).slice(-2)).toEqual([
      valueAt(11, 20),
      7,
    ]);
  });
});

describe('refusals', () => {
  test.each([
    [{ label: (number) => (number < 3 ? LABELS[number] : '') }, {}, /Too few labels.*has 3/],
    [{ label: () => 'spam' }, {}, /only one class, “spam”/],
    [{ label: (number) => `unique ${number}` }, {}, /give each label to several/],
    [{}, { target: 'next-value' }, /no series/],
    [{}, { model: 'last-value' }, /only series/],
    [{}, { target: 'column' }, /name the column/],
    [{ price: String }, { column: 'weight' }, /no column “weight”.*Price/],
    [{ price: (number) => (number ? '5' : 'dear') }, { column: 'Price' }, /“dear”, which is not a number/],
    [{ price: (number) => `${1 + (number % 5)},250` }, { column: 'Price' }, /more than one way/],
    [{ price: () => '5' }, { column: 'Price' }, /is the same/],
  ])('%#: a clear message, and no model', async (options, request, message) => {
    const bench = await papers(options);
    await expect(bench.run('train', request)).rejects.toMatchObject({
      name: 'SkeinError',
      message: expect.stringMatching(message),
    });
    expect(await bench.call('models.get')).toBeNull();
  });

  test('a corpus too large for memory is refused with what would fit', () => {
    const settings = trainRequest.parse({});
    expect(() => checkSize(500_000, 150, settings)).not.toThrow();
    expect(() => checkSize(500_000, 900, settings)).toThrow('at most 200 labels');
    expect(() => checkSize(3_000_000, 2, settings)).toThrow('choose 50 or less');
  });

  test('cancelling leaves no model, and GCN cannot predict later imports', async () => {
    const bench = await papers();
    const stop = new AbortController();
    const observer = { signal: stop.signal, onProgress: ({ point }) => point && stop.abort() };
    await expect(bench.run('train', QUICK, observer)).rejects.toMatchObject({ code: 'cancelled' });
    await expect(bench.run('predict')).rejects.toThrow('no model yet');

    await bench.run('train', { ...QUICK, model: 'gcn' });
    await addPapers(bench, 3, { first: 90 });
    await expect(bench.run('predict')).rejects.toThrow('cannot predict others');
  });
});

test('a forecast knows when its series have grown, and two steps are too few to learn from', async () => {
  const { add, call, run } = workbench();
  const steps = (from: number, to: number) =>
    `id,step,value\n${Array.from({ length: 8 * (to - from) }, (_, at) => `s${at % 8},${from + (at >> 3)},${(at % 8) + 5 * (from + (at >> 3))}\n`).join('')}`;
  await add('a.csv', steps(0, 2));
  await expect(run('train', { model: 'logistic' })).rejects.toThrow(/at least 3/);
  await add('b.csv', steps(2, 10));
  expect(await run('train', { model: 'logistic' })).toMatchObject({ seriesGrew: false });
  await add('c.csv', steps(10, 12));
  expect(await call('models.get')).toMatchObject({ newer: 0, seriesGrew: true });
  expect(await run('predict')).toMatchObject({ seriesGrew: false });
});
