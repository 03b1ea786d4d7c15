import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BenchOptions, mean, measureSkein, printTable } from './harness.ts';

/** `--matters=FILE` names the table of matters and their patterns. */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  const project = join(scratch, 'inboxes.skein');
  const imported = await measureSkein(['import', project, join(data, 'enron-inboxes')]);
  const cluster = (...flags: string[]) => measureSkein(['cluster', project, '--no-map', ...flags]);
  const [flat, withTree] = [await cluster('--tree', 'none'), await cluster()];
  const table = async (what: string) => {
    await measureSkein(['export', project, '--what', what, '--out', join(scratch, `${what}.json`)]);
    return JSON.parse(readFileSync(join(scratch, `${what}.json`), 'utf8'));
  };
  const nodes = new Map((await table('topics')).map((node) => [node.id, node]));
  const documents = (await table('documents')).map(({ title, text, topic }) => ({
    topic,
    words: `${title}\n${text}`.toLowerCase(),
  }));
  const lines = readFileSync(settings.matters ?? join(data, 'enron-inboxes-matters.tsv'), 'utf8')
    .trim()
    .split('\n');
  const rows = lines.slice(1).map((line) => {
    const [matter, pattern] = line.split('\t');
    const parts = pattern.split(' & ').map((part) => new RegExp(part));
    const members = documents.filter(({ words }) => parts.every((part) => part.test(words)));
    const shared = new Map();
    for (const { topic } of members)
      for (let node = nodes.get(topic); node; node = nodes.get(node.parent))
        shared.set(node, (shared.get(node) ?? 0) + 1);
    const scored = [...shared].map(([node, count]) => ({
      node,
      score: (2 * count) / (node.size + members.length),
    }));
    const [{ node, score }] = scored.sort((a, b) => b.score - a.score);
    return [matter, members.length, node.name, node.size, score.toFixed(2)];
  });
  printTable('The node that fits each matter best', ['Matter', 'Messages', 'Node', 'Size', 'F1'], rows);
  const added = (withTree.seconds - flat.seconds) / (imported.seconds + flat.seconds);
  console.log(`\nMean F1 ${mean(rows.map((row) => Number(row[4]))).toFixed(3)} with ${nodes.size} nodes.`);
  console.log(`The tree adds ${Math.round(100 * added)}% to importing and clustering.`);
}
