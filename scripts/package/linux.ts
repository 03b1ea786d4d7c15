import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { outputOf, ROOT, run, say } from '../commands.ts';
import { ANGLE_LIBRARY, ELECTRON_LIBRARIES } from '../setup/electron.ts';

const RELEASE = path.join(ROOT, 'release');
const UNPACKED = path.join(
  RELEASE,
  process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
);
const NAME = `skein-${manifest.version}-linux-${process.arch}`;
export const DEB = path.join(RELEASE, `${NAME}.deb`);
export const TARBALL = path.join(RELEASE, `${NAME}.tar.gz`);

const SHARED_FILES = {
  'packaging/linux/skein.desktop': 'applications/skein.desktop',
  'packaging/linux/skein.xml': 'mime/packages/skein.xml',
  'packaging/icon.png': 'icons/hicolor/512x512/apps/skein.png',
  'packaging/icon.svg': 'icons/hicolor/scalable/apps/skein.svg',
  'dist/licences.txt': 'doc/skein/copyright',
};

export function packTarball(): void {
  const rename = `--transform=s,^\\.,${NAME},S`;
  run('tar', [
    '-cf',
    TARBALL,
    '--use-compress-program=gzip -1',
    '--owner=0',
    '--group=0',
    rename,
    '-C',
    UNPACKED,
    '.',
  ]);
  say(TARBALL);
}

function dependencies(): string[] {
  const needsAngleLibrary = outputOf('ldd', [path.join(UNPACKED, 'libGLESv2.so')]).includes('libXNVCtrl');
  return [
    ...ELECTRON_LIBRARIES.map((name) => (name.startsWith('lib') ? `${name}t64 | ${name}` : name)),
    ...(needsAngleLibrary ? [ANGLE_LIBRARY] : []),
    'libudev1',
    'xdg-utils',
  ];
}

function controlFile(): string {
  const fields = {
    Package: manifest.name,
    Version: manifest.version,
    Architecture: outputOf('dpkg', ['--print-architecture']).trim(),
    Maintainer: 'The Skein authors',
    Section: 'science',
    Priority: 'optional',
    'Installed-Size': parseInt(outputOf('du', ['-sk', UNPACKED])),
    Depends: dependencies().join(', '),
    Description: manifest.description,
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join('');
}

export function packDeb(): void {
  const tree = path.join(RELEASE, 'deb');
  rmSync(tree, { recursive: true, force: true });
  for (const folder of ['DEBIAN', 'opt', 'usr/bin']) mkdirSync(path.join(tree, folder), { recursive: true });
  writeFileSync(path.join(tree, 'DEBIAN/control'), controlFile());
  run('cp', ['--archive', '--link', UNPACKED, path.join(tree, 'opt/Skein')]);
  symlinkSync('/opt/Skein/skein', path.join(tree, 'usr/bin/skein'));
  for (const [from, to] of Object.entries(SHARED_FILES))
    cpSync(path.join(ROOT, from), path.join(tree, 'usr/share', to));
  run('chmod', ['-R', 'go=u,go-w', tree]);
  // Chromium's sandbox needs this helper where ordinary users may not create namespaces.
  chmodSync(path.join(tree, 'opt/Skein/chrome-sandbox'), 0o4755);
  run('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z3', '--build', tree, DEB], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  rmSync(tree, { recursive: true });
  say(DEB);
}
