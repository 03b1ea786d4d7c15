#!/usr/bin/env node
// SQLite's binding crashes an old Node, so the command first moves to the Node that came with the package.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const OLDEST_NODE = 24;

function packagedNode() {
  const manifest = createRequire(import.meta.url).resolve('node/package.json');
  const folder = path.dirname(manifest);
  const binary = () => path.join(folder, JSON.parse(readFileSync(manifest, 'utf8')).bin.node);
  if (!existsSync(binary())) {
    console.error(`npm skipped the install script of Node ${OLDEST_NODE}; finishing the installation.`);
    spawnSync(process.execPath, ['installArchSpecificPackage.js'], { cwd: folder, stdio: ['ignore', 2, 2] });
  }
  return binary();
}

/** The system's loader reads its search path only when a process starts. Undefined if nothing is to be added. */
function environmentWithGpuLibraries() {
  const name = process.platform === 'win32' ? 'PATH' : 'LD_LIBRARY_PATH';
  const { SKEIN_GPU_LIBRARIES: libraries, [name]: searched } = process.env;
  if (!libraries || searched?.startsWith(libraries)) return undefined;
  return { ...process.env, [name]: [libraries, searched].filter(Boolean).join(path.delimiter) };
}

function restartOn(node, env) {
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit', env });
  // A terminal sends Ctrl+C to both processes; a second one from here would look like an impatient user.
  // On Windows it comes from nowhere else, any signal from here kills outright, and the child ends with this process.
  const isWindows = process.platform === 'win32';
  process.on('SIGINT', () => isWindows || process.stdin.isTTY || child.kill('SIGINT'));
  if (!isWindows) for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('error', () => {
    console.error(`Skein needs Node ${OLDEST_NODE} or newer, and this is Node ${process.versions.node}.`);
    process.exit(1);
  });
  child.on('exit', (status) => process.exit(status ?? 1));
}

// Electron reads the installed app's archive with a deprecated part of Node, about which a user can do nothing.
if ('electron' in process.versions) process.noDeprecation = true;

const env = environmentWithGpuLibraries();
if (parseInt(process.versions.node) < OLDEST_NODE) {
  restartOn(packagedNode(), env);
} else if (env) {
  restartOn(process.execPath, env);
} else {
  const { main } = await import('../dist/app/cli/main.js');
  await main(process.argv.slice(2));
}
