import { describe, expect, it } from 'vitest';
import type { ImportRequest } from '../../../../app/protocol/importing.ts';
import { readFiles, type Outcome } from './reading.ts';

function readAs(
  kind: 'links' | 'series' | 'labels',
  content: string,
  options: Partial<ImportRequest> = {},
): Promise<Outcome> {
  return readFiles({ given: content }, { [kind]: ['given'], ...options });
}

it('reads a folder of documents, links, series and labels with no flags', async () => {
  const outcome = await readFiles({
    'documents.csv': 'id,title,source,target\n1,Kiln,Archive,Public\n',
    'links.csv': 'source,target\n1,2\n',
    'series.csv': 'id,step,value\n1,0,4\n',
    'labels.csv': 'id,label\n1,clay\n2,\n',
    'prices.csv': 'item,euros\nkiln,900\n',
  });
  expect(outcome).toMatchObject({
    documents: [{ id: '1' }],
    links: [{ source: '1', target: '2' }],
    series: [{ id: '1', steps: [0], values: [4] }],
    labels: [{ id: '1', label: 'clay', position: 'line 2' }],
    skipped: ['prices.csv'],
  });
});

it('keeps links as links when the text of the documents is given by its number', async () => {
  const files = { 'documents.csv': 'ref,prose\n1,Clay\n', 'links.csv': 'source,target\n1,2\n' };
  expect(await readFiles(files, { textColumn: '2' })).toMatchObject({
    documents: [{ text: 'Clay' }],
    links: [{ source: '1' }],
  });
});

describe('an edge list', () => {
  it.each([
    ['SNAP', '# Directed graph: test\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n01\t2\n2\t3\n'],
    ['a commented header and spaces', '# source target\n01 2\n% note\n2   3\n'],
    ['no header', '01,2\n2,3\n'],
    ['the cited id first', 'cited;citing\n2;01\n3;2\n'],
    ['unknown names', 'a,b\n01,2\n2,3\n'],
    ["Gephi's columns", 'Source,Target,Type,Id,Label\n01,2,Directed,0,\n2,3,Directed,1,\n'],
  ])('is read with %s', async (_, content) => {
    const { links, failed } = await readAs('links', content);
    expect(links).toEqual([
      { source: '01', target: '2' },
      { source: '2', target: '3' },
    ]);
    expect(failed).toEqual([]);
  });

  it('keeps a first row of names, and ids that start with #', async () => {
    expect((await readAs('links', 'ada,li\n#clay,li\n')).links).toHaveLength(2);
    expect((await readAs('links', 'ada li 0.5\nli bo 2\n')).links[0]).toEqual({
      source: 'ada',
      target: 'li',
      weight: 0.5,
    });
    expect((await readAs('links', 'source,target\n#clay,#kiln\n')).links).toEqual([
      { source: '#clay', target: '#kiln' },
    ]);
  });

  it('reports each row that it cannot use', async () => {
    const { links, failed } = await readAs('links', 'source,target,weight\n1,,2\n1,2,heavy\n1,3,\n');
    expect(links).toEqual([{ source: '1', target: '3' }]);
    expect(failed).toEqual([
      'line 2: The link has no target.',
      'line 3: The weight "heavy" is not a number above zero.',
    ]);
  });

  it('reports two stray quotes that enclose other rows', async () => {
    const { failed } = await readAs('links', 'source,target\n1,"2\n2,3\n3,4"\n');
    expect(failed).toEqual([expect.stringMatching(/^line 2: A cell runs over 3 lines/)]);
  });

  it('does not take a weight for a missing target', async () => {
    await expect(readAs('links', 'source,weight\n1,2\n')).rejects.toMatchObject({
      settings: [{ name: 'targetColumn' }],
    });
  });
});

describe('a table of series', () => {
  const valuesOf = async (separator: string, cells: string[], options = {}): Promise<number[]> => {
    const rows = [['id', 'step', 'value'], ...cells.map((cell, step) => ['a', step, `"${cell}"`])];
    return (await readAs('series', rows.map((row) => row.join(separator)).join('\n'), options)).series[0]
      .values;
  };

  it('gathers rows in any order, and accounts for gaps and conflicts', async () => {
    const { series, failed, notices } = await readAs(
      'series',
      'id,step,value\na,10,1\nb,1,5\na,2,3\na,2,4\nb,2,NA\n',
    );
    expect(series).toEqual([
      { id: 'a', steps: [2, 10], values: [3, 1] },
      { id: 'b', steps: [1], values: [5] },
    ]);
    expect(failed).toEqual([expect.stringMatching(/^line 5: .*another value/)]);
    expect(notices).toEqual([expect.stringContaining('gaps (line 6)')]);
  });

  it('counts dated steps in days', async () => {
    expect(
      (await readAs('series', 'id,date,value\na,1970-01-03,1\na,1970-01-01,2\n')).series[0],
    ).toMatchObject({ steps: [0, 2], dated: true });
  });

  it('takes the decimal mark from the column, or asks for it', async () => {
    expect(await valuesOf(';', ['1.234', '2,5'])).toEqual([1234, 2.5]);
    expect(await valuesOf(';', ['1.234', '2.5'])).toEqual([1.234, 2.5]);
    expect(await valuesOf(',', ['1.234', '2'])).toEqual([1.234, 2]);
    await expect(valuesOf(';', ['1.234', '2'])).rejects.toMatchObject({ settings: [{ name: 'decimal' }] });
    await expect(valuesOf(',', ['1,234', '2'])).rejects.toMatchObject({ settings: [{ name: 'decimal' }] });
    expect(await valuesOf(',', ['1,234'], { decimal: 'point' })).toEqual([1234]);
  });
});

it('reads labels beside documents whose columns the request names', async () => {
  const { labels } = await readAs('labels', 'id,label\n1,clay\n', { idColumn: 'ref', labelColumn: 'shelf' });
  expect(labels).toEqual([{ id: '1', label: 'clay', position: 'line 2' }]);
});

describe("a data frame's or a graph library's edge list", () => {
  it.each([
    ['pandas', ',0,1\n0,70,8\n1,8,9\n'],
    ['pandas, filtered, with its own names', ',a,b\n3,70,8\n11,8,9\n'],
    ['pandas, saved twice', 'Unnamed: 0,a,b\n0,70,8\n1,8,9\n'],
    ["R's write.csv", '"","V1","V2"\n"1",70,8\n"2",8,9\n'],
    ["R's write.table", '"V1" "V2"\n"1" 70 8\n"2" 8 9\n'],
    ['networkx', '70 8 {}\n8 9 {}\n'],
  ])('from %s gives its links, not its row numbers', async (_, content) => {
    const { links, failed } = await readAs('links', content);
    expect(links.map(({ source, target, weight = 1 }) => [source, target, weight])).toEqual([
      ['70', '8', 1],
      ['8', '9', 1],
    ]);
    expect(failed).toEqual([]);
  });

  it("keeps networkx's weights", async () => {
    const { links } = await readAs('links', "1 2 {'kind': 'a b', 'weight': 2.5}\n2 3 {}\n");
    expect(links.map(({ weight }) => weight)).toEqual([2.5, 1]);
  });
});

it('refuses a file that is given as links and is no table', async () => {
  await expect(readAs('links', '1 2 3 4\n2 3\n3 4 5\n')).rejects.toThrow(/no table of links.*source, target/);
});

it("takes a program's word for an empty cell as no label, and says so", async () => {
  const { labels, notices } = await readAs('labels', 'id,label\n1,NA\n2,None\n3,NULL\n4,clay\n');
  expect(labels.map(({ label }) => label)).toEqual(['None', 'clay']);
  expect(notices).toEqual([expect.stringContaining('"NA"'), expect.stringContaining('"NULL"')]);
});

it('asks whether a first column that counts up holds row numbers or sources', async () => {
  const links = Array.from({ length: 25 }, (_, row) => `${row},${100 + 2 * row},${200 + 2 * row}\n`).join('');
  const read = (options = {}) => readFiles({ links }, { links: ['links'], ...options });
  await expect(read()).rejects.toThrow(/column 2 as the source and 3 as the target.*column 1 as the source/);
  expect((await read({ sourceColumn: '2', targetColumn: '3' })).links[1]).toEqual({
    source: '102',
    target: '202',
  });
  expect((await read({ sourceColumn: '1' })).links[1]).toEqual({ source: '1', target: '102', weight: 202 });
});
