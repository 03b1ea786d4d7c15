// npm run gpu-check makes release/skein-gpu-check.tar.gz, which needs nothing but a driver where it runs.
import { cpSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../app/protocol/errors.ts';
import { bundleEntries } from '../build/code.ts';
import { outputOf, ROOT, run, say } from '../commands.ts';
import { withScratchFolder } from '../setup/cache.ts';
import { addDawn, addLoaders, addNode, addTensorFlow } from './parts.ts';

const NAME = 'skein-gpu-check';
const ARCHIVE = path.join(ROOT, 'release', `${NAME}.tar.gz`);
const MOST_MIB = 64;

const LAUNCHER = `#!/bin/sh
case $0 in */*) here=\${0%/*} ;; *) here=. ;; esac
exec "$here/node" "$here/dist/scripts/gpu-check/check.js" "$@"
`;

function describeSource(): string {
  try {
    return outputOf('git', ['-C', ROOT, 'describe', '--always', '--dirty']).trim();
  } catch {
    return 'unknown';
  }
}

async function assemble(folder: string): Promise<void> {
  const manifest = {
    type: 'module',
    imports: { '#dist/*': './dist/*', '#bundle/*': './*' },
    commit: describeSource(),
  };
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(path.join(folder, 'run'), LAUNCHER, { mode: 0o755 });
  cpSync(path.join(ROOT, 'LICENSE'), path.join(folder, 'LICENSE'));
  cpSync(path.join(ROOT, 'test/bench/peers/epoch.py'), path.join(folder, 'epoch.py'));
  await bundleEntries(['scripts/gpu-check/check'], path.join(folder, 'dist'), (id) =>
    id.startsWith('@tensorflow/'),
  );
  addNode(folder);
  await addTensorFlow(folder);
  await addDawn(folder);
  await addLoaders(folder);
}

try {
  if (process.platform !== 'linux')
    throw new Error('It is made on Linux, for Linux. Elsewhere, run skein doctor --gpu.');
  mkdirSync(path.dirname(ARCHIVE), { recursive: true });
  await withScratchFolder(async (scratch) => {
    await assemble(path.join(scratch, NAME));
    run('tar', ['--owner=0', '--group=0', '-czf', ARCHIVE, '-C', scratch, NAME]);
  });
  const mebibytes = statSync(ARCHIVE).size / 2 ** 20;
  if (mebibytes > MOST_MIB) {
    rmSync(ARCHIVE);
    throw new Error(`It would take ${mebibytes.toFixed(1)} MiB, and may take ${MOST_MIB}.`);
  }
  say(`Made ${path.relative(ROOT, ARCHIVE)} (${mebibytes.toFixed(1)} MiB). Where the GPU is, run:`);
  say(`  tar -xzf ${NAME}.tar.gz && ${NAME}/run`);
} catch (error) {
  say(`Could not make the GPU check: ${messageOf(error)}`);
  process.exitCode = 1;
}
