import { expect, test } from 'vitest';
import { bagsOf } from '../../../../app/corpus/text/bags.ts';
import { Dictionary } from '../../../../app/corpus/text/dictionary.ts';
import { surveyWording } from '../../../../app/corpus/text/lexicon.ts';
import { TermCounter } from '../../../../app/corpus/text/term-counter.ts';
import { stackRows } from '../../../../app/corpus/text/term-matrix.ts';
import { chooseVocabulary, MAX_TERMS } from '../../../../app/corpus/text/vocabulary.ts';
import { sentence } from '../../../prepared.ts';

function count(texts: string[], kind = 'text') {
  const dictionary = new Dictionary(surveyWording(texts, new Set([kind])));
  const part = { ...new TermCounter(dictionary).count(bagsOf(texts)), rows: Int32Array.from(texts.keys()) };
  const { terms, words, entryColumns } = chooseVocabulary(dictionary, [part], texts.length);
  const lengths = part.rows.map((row) => part.offsets[row + 1] - part.offsets[row]);
  return { terms, words, counts: stackRows([part], lengths, entryColumns, terms.length) };
}

test('forms of a word are one term, shown in its commonest spelling', () => {
  const { terms, words, counts } = count([
    'Batteries and batteries',
    'The batteries of FERC',
    'one battery, two CPUs, a CPU',
  ]);
  expect(terms).toEqual(['batteri', 'cpu', 'ferc']);
  expect(words).toEqual(['batteries', 'CPUs', 'FERC']);
  expect([[...counts.offsets], [...counts.indices], [...counts.values]]).toEqual([
    [0, 1, 3, 5],
    [0, 0, 2, 0, 1],
    [2, 1, 1, 1, 2],
  ]);
});

test('addresses, links, numbers and encoded data are no words', () => {
  const text = `ada@example.org https://example.org/looms 10am 2020 AB12345 ${'QUJD'.repeat(18)} R&D 5G CO2 don't`;
  expect(count([text]).words).toEqual(['5G', 'CO2', 'R&D']);
});

test('HTML that was sent as plain text gives only the words that it shows', () => {
  const text = `<style type="text/css"><!-- td { color: red } --></style><TD\n  bgcolor=white>Looms.</TD>
    <a href="https://example.org">wool</a>&nbsp;<font face=Arial>spindle<br/>dye if weft<warp and yarn>thread`;
  expect(count([text]).words).toEqual(['dye', 'Looms', 'spindle', 'thread', 'warp', 'weft', 'wool', 'yarn']);
});

test('two spellings with one hash stay apart', () => {
  // A known collision of 32-bit FNV-1a.
  expect(count(['costarring liquid']).words).toEqual(['costarring', 'liquid']);
});

test("stop words and stems follow each document's language", () => {
  const { words, counts } = count([
    'The die is cast, and the war is over for the looms that we have.',
    'Die Webstühle sind alt, und wir haben für den Webstuhl keine Wolle, aber das ist nicht schlimm.',
    'Les métiers sont vieux et nous avons besoin de la laine pour le métier dans une usine.',
  ]);
  expect(words).toEqual(expect.arrayContaining(['die', 'war', 'Wolle', 'laine']));
  expect(words.filter((word) => /^(?:und|wir|nicht|nous|pour|dans)$/.test(word))).toEqual([]);
  expect(words.filter((word) => /^(?:Webst|métier)/.test(word))).toHaveLength(2);
  expect([...counts.indices].filter((term) => words[term] === 'die')).toHaveLength(1);
});

test.each([
  ['我们的电池技术很先进。', ['电池', '技术']],
  ['新しい電池とセンサーの開発について', ['電池', 'センサー']],
  ['ราคาน้ำมันในตลาด', ['ราคา', 'ตลาด']],
])('%s is cut into words', (text, expected) => {
  expect(count([text]).words).toEqual(expect.arrayContaining(expected));
});

test('the boilerplate of mail and of patents is dropped only there', () => {
  expect(count(['Please claim the attached loom'], 'mail').words).toEqual(['claim', 'loom']);
  expect(count(['An apparatus comprising an attached loom']).words).toEqual(['attached', 'loom']);
});

test('a large corpus drops the words of one document, and a huge one its rarest', () => {
  expect(count(Array.from({ length: 60 }, (_, seed) => `loom ${sentence(seed, 1)}`)).words).toEqual(['loom']);
  const many = sentence(1, 90_000);
  const { words } = count([many, many, 'loom', 'loom', 'loom']);
  expect(words).toHaveLength(MAX_TERMS);
  expect(words).toContain('loom');
});
