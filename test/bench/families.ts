import { join } from 'node:path';
import { complete } from '../../app/analysis/steps.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { findFamilies } from '../../app/corpus/patents/families.ts';
import { ProjectService } from '../../app/project/service.ts';
import { readPatentOutlines } from '../../app/store/families/families.ts';
import { readBody } from '../../app/store/preparation/preparation.ts';
import { Project } from '../../app/store/project.ts';
import { type BenchOptions, printTable } from './harness.ts';

const LENS_SETS = [
  'patents-lens/lens-export.csv',
  'patent-formats/lens/lens-export-sangamo.csv',
  'patent-formats/lens/biopoly_broken1.jsonl',
];
const UNLABELLED_SETS = ['patents-ultrasound/documents.csv', 'patent-formats/google/gp-search-2018.csv'];

async function readPatents(input: string, path: string) {
  await using browser = createBrowser();
  const service = new ProjectService(path, { create: true });
  await service.run('import', { inputs: [input] }, { browser });
  service.close();
  const project = new Project(path);
  const patents = readPatentOutlines(
    project,
    Int32Array.from(project.column("SELECT id FROM documents WHERE kind = 'patent'")),
  ).map((patent) => ({
    ...patent,
    text: readBody(project, patent.id).text,
    date: project.value<number>('SELECT date FROM documents WHERE id = ?', patent.id),
    size: project.value<number>('SELECT family_size FROM patent_details WHERE document = ?', patent.id),
  }));
  project.close();
  return patents;
}

type Patent = Awaited<ReturnType<typeof readPatents>>[number];

/** Those of two or more, with the family ids and whatever is in `hidden` kept from the inference. */
function infer(patents: Patent[], hidden: Partial<Patent> = {}): Patent[][] {
  const shown = patents.map((patent) => ({ ...patent, family: null, ...hidden }));
  const { roots } = complete(findFamilies(shown, (at) => shown[at].text));
  return [...Map.groupBy(patents, (_, at) => roots[at]).values()].filter(({ length }) => length > 1);
}

const pairsIn = (family: Patent[]) =>
  family.flatMap((one, at) => family.slice(at + 1).map((other) => [one, other]));
const isTrue = ([one, other]: Patent[]) => one.family !== null && one.family === other.family;
const fitsSize = (family: Patent[]) =>
  family.every(({ size }) => size === family[0].size && size! >= family.length);

export async function run({ data, scratch }: BenchOptions): Promise<void> {
  const load = (name: string) =>
    readPatents(join(data, name), join(scratch, `${name.replaceAll('/', '-')}.skein`));
  const rows: (string | number)[][] = [];
  for (const name of LENS_SETS) {
    const patents = await load(name);
    const named = [...Map.groupBy(patents, ({ family }) => family).values()].filter(([{ family }]) => family);
    for (const [without, hidden] of [
      ['ids', {}],
      ['ids and numbers', { priorityNumbers: [], applicationNumber: null }],
    ] as const) {
      const families = infer(patents, hidden as Partial<Patent>);
      const pairs = families.flatMap(pairsIn);
      const byIds =
        named.length > 0 ? [pairs.filter(isTrue).length, named.flatMap(pairsIn).length] : ['', ''];
      rows.push([
        name,
        without,
        patents.length,
        families.length,
        families.filter((family) => !fitsSize(family)).length,
        pairs.length,
        ...byIds,
      ]);
    }
  }
  printTable(
    'Inferred families against Lens',
    [
      'Set',
      'Without',
      'Publications',
      'Inferred',
      'Against Simple Family Size',
      'Pairs',
      'Right by ids',
      'Pairs by ids',
    ],
    rows,
  );
  for (const name of UNLABELLED_SETS) {
    const patents = await load(name);
    const families = infer(patents);
    const ofOneDay = families.filter(
      (family) => new Set(family.map((one) => one.priorityDate ?? one.date)).size === 1,
    );
    console.log(
      `${name}: ${families.flat().length} of ${patents.length} in ${families.length} families, ${ofOneDay.length} of one date`,
    );
  }
}
