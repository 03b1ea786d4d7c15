// Checks that every locked package with a native part has a build for each system. It asks the registry about Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { inPackage, ROOT, say } from './commands.ts';

interface Locked {
  version: string;
  os?: string[];
  cpu?: string[];
  hasInstallScript?: boolean;
  optionalDependencies?: Record<string, string>;
}

type HasBuild = (os: string, cpu: string, version: string) => boolean;

const SYSTEMS = ['win32-x64', 'darwin-arm64', 'darwin-x64', 'linux-x64', 'linux-arm64'];

const { packages } = JSON.parse(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8')) as {
  packages: Partial<Record<string, Locked>>;
};

/** The package that the `node` package's install script fetches. */
function nodeIsPublished(os: string, cpu: string, version: string): boolean {
  const prefix = os === 'darwin' && cpu === 'arm64' ? 'node-bin' : 'node';
  const name = `${prefix}-${os === 'win32' ? 'win' : os}-${cpu}@${version}`;
  return spawnSync(`npm view ${name} version`, { shell: true, encoding: 'utf8' }).stdout.trim() === version;
}

/** Those that do not bring their builds as optional dependencies. */
const OWN_WAYS: Partial<Record<string, HasBuild>> = {
  node: nodeIsPublished,
  'better-sqlite3': (os, cpu) => existsSync(inPackage('better-sqlite3', 'prebuilds', `${os}-${cpu}.node`)),
  electron: (os, cpu, version) =>
    readFileSync(inPackage('electron', 'checksums.json'), 'utf8').includes(
      `"electron-v${version}-${os}-${cpu}.zip"`,
    ),
};

/** Skein trains without the first, and the install scripts of the others fetch and build nothing. */
const NEEDING_NO_BUILD = ['@tensorflow/tfjs-node-gpu', 'core-js', 'electron-winstaller'];

/** Undefined for a package with no native part. A part for one system alone, such as fsevents, is an extra. */
function buildsOf(
  name: string,
  { optionalDependencies = {}, hasInstallScript }: Locked,
): HasBuild | undefined {
  const parts = Object.keys(optionalDependencies).filter((part) => /darwin|linux|win32/.test(part));
  const builds = parts.flatMap((part) => packages[`node_modules/${part}`] ?? []);
  if (parts.length > 1)
    return (os, cpu) => builds.some((build) => build.os?.includes(os) && build.cpu?.includes(cpu));
  const isUnknown = hasInstallScript && !NEEDING_NO_BUILD.includes(name);
  return OWN_WAYS[name] ?? (isUnknown ? () => false : undefined);
}

for (const [folder, locked] of Object.entries(packages)) {
  const name = folder.split('node_modules/').at(-1) ?? '';
  const hasBuild = locked && name !== '' && !locked.os && buildsOf(name, locked);
  if (!hasBuild) continue;
  const missing = SYSTEMS.filter((system) => {
    const [os, cpu] = system.split('-');
    return !hasBuild(os, cpu, locked.version);
  });
  say(
    `${name} ${locked.version}: ${missing.length > 0 ? `no build is known for ${missing.join(', ')}` : 'all'}`,
  );
  if (missing.length > 0) process.exitCode = 1;
}
