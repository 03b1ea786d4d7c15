import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { createBrowser } from '../../app/cli/browser.ts';
import { ProjectService } from '../../app/project/service.ts';
import { type BenchOptions, mean, printTable } from './harness.ts';

const FEWEST_CITATIONS = 5;

/** Charts the first claims of evenly spaced patents against what came before each. --drafts=30 says how many. */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  await using browser = createBrowser();
  const [documents, links] = ['documents.csv', 'links.csv'].map((file) =>
    join(data, 'patents-ultrasound', file),
  );
  const read = (file: string): Record<string, string>[] => parse(readFileSync(file), { columns: true });
  const cites = Map.groupBy(read(links), ({ source }) => source);
  const citing = read(documents).filter(
    ({ id, claims }) => claims && (cites.get(id)?.length ?? 0) >= FEWEST_CITATIONS,
  );
  const count = Number(settings.drafts ?? 30);
  const project = new ProjectService(join(scratch, 'claims.skein'), { create: true });
  await project.run('import', { inputs: [documents], links: [links] }, { browser });

  const shares: number[][] = [];
  for (let at = 0; at < count; at++) {
    const { id, date, claims } = citing[Math.floor((at * citing.length) / count)];
    const limits = { before: date, family: id };
    const chart = await project.run('chartClaim', { draft: { text: claims }, ...limits }, { browser });
    const elements = chart.elements.filter(({ searched }) => searched);
    const draft = { text: elements.map(({ text }) => text).join('; ') };
    const top = Math.max(1, chart.columns.length);
    const { rankings } = await project.run(
      'suggest',
      { draft, ...limits, method: 'tfidf', top },
      { browser },
    );
    const cited = new Set(cites.get(id)!.map(({ target }) => target));
    const shareCited = (found: { id: string }[]) => found.filter((one) => cited.has(one.id)).length / top;
    shares.push([
      mean(elements.map(({ matches }) => Number(matches.length > 0))),
      shareCited(chart.columns),
      shareCited(rankings[0].leading),
      cited.size / chart.eligible,
    ]);
  }
  project.close();
  printTable(
    `Means of ${count} claims`,
    ['Elements with a close passage', 'Columns that are cited', 'As many by TF-IDF', 'By chance'],
    [shares[0].map((_, column) => mean(shares.map((row) => row[column])).toFixed(3))],
  );
}
