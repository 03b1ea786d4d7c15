import { existsSync, mkdtempDisposableSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { BenchOptions } from './harness.ts';

/** Each is a module beside this one. */
const BENCHMARKS = [
  'analyze',
  'cleaning',
  'clustering',
  'factorisation',
  'cluster-command',
  'planc',
  'suggestion',
  'families',
  'claims',
  'prediction',
  'review',
  'forecasts',
  'recall',
  'epoch',
  'topics',
  'sampling',
  'placing',
  'bulk',
  'search',
  'attachments',
  'window',
  'growth',
  'scale',
];

const { positionals, values } = parseArgs({ allowPositionals: true, strict: false });
const [data, ...chosen] = positionals;

if (!data || !existsSync(data) || chosen.some((name) => !BENCHMARKS.includes(name))) {
  console.error(`Usage: npm run bench -- DATA_FOLDER [${BENCHMARKS.join('|')}]… [--name=value]…`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of chosen.length > 0 ? chosen : BENCHMARKS) {
  console.log(`\n## ${name}`);
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'skein-bench-'));
  const { run } = await import(`./${name}.ts`);
  await run({ data: resolve(data), scratch: scratch.path, settings: values } as BenchOptions);
}
