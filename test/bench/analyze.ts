import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type BenchOptions,
  gigabytes,
  type Measurement,
  measurePeer,
  measureSkein,
  printTable,
} from './harness.ts';

const CLUSTERS = '20';

/** Python's `email` has a current interface and an older one that parses no header values and is faster. */
const POLICIES = ['default', 'compat32'];

/** So that no program pays for a cold disk that the next one finds warm. */
function readAhead(folder: string): void {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) readFileSync(join(entry.parentPath, entry.name));
}

/** From raw files to a project and to a report, beside a script that only parses, vectorises and factorises. `--set` names the data. */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  const set = settings.set ?? 'enron-inboxes';
  const folder = join(data, set);
  readAhead(folder);
  const skein = await measureSkein(['analyze', folder, '--out', join(scratch, 'report.html')]);
  readAhead(folder);
  const imported = await measureSkein(['import', join(scratch, 'mail.skein'), folder]);
  const row = (name: string, { seconds, peakBytes }: Measurement, stages: string): string[] => [
    name,
    `${seconds.toFixed(1)} s`,
    (seconds / skein.seconds).toFixed(2),
    gigabytes(peakBytes),
    stages,
  ];
  const rows = [row('`skein analyze`', skein, ''), row('`skein import`', imported, '')];
  for (const policy of POLICIES) {
    readAhead(folder);
    const peer = await measurePeer('scikit-learn', 'analyze.py', [folder, CLUSTERS, policy]);
    const { stages } = JSON.parse(peer.stdout) as { stages: Record<string, number> };
    const parts = Object.entries(stages).map(([stage, seconds]) => `${stage} ${seconds.toFixed(1)} s`);
    rows.push(row(`Python \`email\` (${policy} policy), scikit-learn NMF`, peer, parts.join(', ')));
  }
  const heading = ['Program', 'Wall time', 'Times Skein', 'Peak memory', 'Stages'];
  printTable(`Raw files to clusters: ${set}, with k = ${CLUSTERS} in Python`, heading, rows);
}
