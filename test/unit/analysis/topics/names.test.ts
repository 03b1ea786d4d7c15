import { expect, test } from 'vitest';
import { termCounter } from '../../../../app/analysis/topics/keywords.ts';
import { rankNameParts } from '../../../../app/analysis/topics/name-parts.ts';
import { LEAST_FURTHER_SHARE, nameNodes } from '../../../../app/analysis/topics/names.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';

const times = (count: number, text: string) => Array<string>(count).fill(text);

/**
 * The names of siblings, each given as texts or as its children. A text's passages are parted by commas, and a title
 * ends in a colon.
 */
function namesOf(tree, { usual = {}, given = [] as string[] } = {}) {
  const texts: string[] = [...tree.flat(2), ...times(100, 'elsewhere')];
  const termsOf = (text) => text.toLowerCase().match(/\w+/g);
  const stems = [...new Set<string>(texts.flatMap(termsOf))];
  const entries = texts.flatMap((text, row) => termsOf(text).map((word) => [row, stems.indexOf(word)]));
  const [rows, columns] = [0, 1].map((at) => entries.map((entry) => entry[at]));
  const countTerms = termCounter(
    fromEntries(texts.length, stems.length, rows, columns),
    1,
    LEAST_FURTHER_SHARE,
  );
  const passagesOf = (text: string) =>
    text.split(/(?<=[,:]) /).map((passage) => ({
      inTitle: passage.endsWith(':'),
      words: passage.match(/\w+/g)!.map((spelling) => ({
        spelling,
        term: stems.indexOf(spelling.toLowerCase()),
        joint: ' ',
        opens: false,
      })),
    }));
  let [id, row] = [0, 0];
  const nodeOf = (branch) => {
    const own = branch.flat();
    const terms = countTerms(own.map((_, at) => row + at));
    const spellings = stems.map((stem) => usual[stem] ?? stem);
    const parts = rankNameParts(terms, own.map(passagesOf), spellings, {
      given: new Set(given),
      family: new Set(),
    });
    const node = {
      id: id++,
      size: own.length,
      parts,
      children: Array.isArray(branch[0]) ? branch.map(nodeOf) : [],
    };
    if (node.children.length === 0) row += own.length;
    return node;
  };
  const nodes = tree.map(nodeOf);
  const names = nameNodes(nodes);
  return nodes.map((node) => names.get(node.id));
}

test('a phrase stands whole, in the case that it has within sentences', () => {
  expect(
    namesOf([
      [...times(6, 'Master Netting Agreement: draft'), ...times(3, 'master netting agreement')],
      [...times(5, 'Osama bin Laden'), ...times(2, 'OSAMA BIN LADEN:'), 'bin Laden'],
    ]),
  ).toEqual(['master netting agreement, draft', 'Osama bin Laden']);
});

test('a word that few of the documents have does not lead, however well it marks them', () => {
  const [name] = namesOf([[...times(3, 'zebra, meeting'), ...times(17, 'meeting')], times(200, 'meeting')]);
  expect(name).toMatch(/^meeting/);
});

test('siblings start with different words, and a node with nothing in common has no name', () => {
  expect(
    namesOf([
      times(9, 'merger'),
      [...times(4, 'merger, layoffs'), ...times(4, 'merger')],
      ['ant', 'bee', 'cat'],
    ]),
  ).toEqual(['merger', 'layoffs, merger', '']);
});

test('a title counts for more than the text, and a first name or a repeated sentence for less', () => {
  const texts = times(8, 'Vince, footer goes round every single letter here, weather: budget');
  expect(namesOf([texts], { given: ['vince'] })[0]).toMatch(/^weather, budget(?!.*Vince)/);
  expect(namesOf([texts])[0]).toContain('Vince');
});

test('a mixture is named after its largest children, and says that there are more', () => {
  const children = ['tennis', 'lunch', 'prayer', 'flights', 'pagers', 'gifts', 'movies', 'dogs'].map(
    (word, at) => times(13 - at, word),
  );
  expect(namesOf([children])).toEqual(['tennis, lunch, prayer, etc.']);
});

test('a word is not named again in another form', () => {
  expect(namesOf([times(6, 'lunch, luncheon, neighbour, neighbors, pizza')])).toEqual([
    'lunch, neighbour, pizza',
  ]);
});

test('a name is spelled as its own documents spell it', () => {
  expect(namesOf([times(5, 'Cooper')], { usual: { cooper: 'cooperation' } })).toEqual(['Cooper']);
  expect(namesOf([[...times(3, 'OBA'), ...times(4, 'oba')], times(5, 'ENERGIZED:')])).toEqual([
    'OBA',
    'energized',
  ]);
});

test('a general word or a first name fills no name up, and leads only for want of another', () => {
  const texts = times(8, 'update, Vince, questions, pipeline');
  expect(namesOf([texts, times(6, 'reminder')], { given: ['vince'] })).toEqual(['pipeline', 'reminder']);
});
