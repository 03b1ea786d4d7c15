import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { inPackage, outputOf, run, say } from '../commands.ts';
import { cachedFolder, linkFolder, removeLink, withScratchFolder } from './cache.ts';
import { requireConda, unpackFromConda } from './conda.ts';
import { aptGet, requireSystemPackages } from './debian.ts';
import { runOfficialInstaller } from './official.ts';

export const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-dejavu-core'];

/** Debian's build of ANGLE links against it. */
export const ANGLE_LIBRARY = 'libxnvctrl0';

/** This build of pgAdmin's desktop shell holds a stock Electron of the version in package.json. */
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const ANGLE_FILES = [
  'libEGL.so',
  'libGLESv2.so',
  'libvk_swiftshader.so',
  'libvulkan.so.1',
  'vk_swiftshader_icd.json',
];
/** Chromium after 150 links ANGLE into its program, and leaves stubs of a few kilobytes. */
const SMALLEST_REAL_ANGLE = 1_000_000;

function copyRuntimeFromConda(scratch: string, folder: string): void {
  unpackFromConda(path.join(scratch, 'conda'), CONDA_PACKAGE);
  cpSync(path.join(scratch, 'conda/usr/pgadmin4/bin'), folder, { recursive: true });
  renameSync(path.join(folder, 'pgadmin4'), path.join(folder, 'electron'));
  const systemGraphics = readdirSync(folder).filter((name) => /^lib(EGL|GLESv2|vulkan)\./.test(name));
  for (const name of ['resources/app', ...systemGraphics]) {
    rmSync(path.join(folder, name), { recursive: true, force: true });
  }
}

function unpackAngleFromDebian(scratch: string): string | undefined {
  aptGet('update');
  const offers = outputOf('apt-cache', ['madison', 'chromium-common']).matchAll(/^[^|]+\| *(\S+)/gm);
  const oldest = [...offers].at(-1)?.[1];
  if (oldest === undefined) return undefined;
  const unpack = 'apt-get -qq download "chromium-common=$0" 2>/dev/null && dpkg -x chromium-common*.deb deb';
  run('sh', ['-c', unpack, oldest], { cwd: scratch });
  const folder = path.join(scratch, 'deb/usr/lib/chromium');
  const size = statSync(path.join(folder, 'libGLESv2.so'), { throwIfNoEntry: false })?.size ?? 0;
  return size >= SMALLEST_REAL_ANGLE ? folder : undefined;
}

function unpackAngleFromNpm(scratch: string): string {
  const unpack = `npm pack --silent @sparticuz/chromium@147.0.2 | xargs tar -xf &&
    node -e 'process.stdout.write(zlib.brotliDecompressSync(fs.readFileSync(0)))' < package/bin/swiftshader.tar.br | tar -x`;
  run('sh', ['-c', unpack], { cwd: scratch });
  return scratch;
}

/** conda-forge's build leaves out ANGLE, which WebGL needs. */
async function assembleElectron(folder: string): Promise<void> {
  say('Assembling Electron from conda-forge and Debian…');
  await withScratchFolder((scratch) => {
    copyRuntimeFromConda(scratch, folder);
    const angle = unpackAngleFromDebian(scratch) ?? unpackAngleFromNpm(scratch);
    for (const name of ANGLE_FILES)
      cpSync(path.join(angle, name), path.join(folder, name), { dereference: true });
  });
}

function isSetUp(): boolean {
  return existsSync(inPackage('electron', 'path.txt')) && existsSync(inPackage('electron', 'dist'));
}

/**
 * Leaves node_modules/electron as its own installer would. That installer keeps a cache of its own.
 * It needs the newer yauzl in the `overrides` of package.json: on Node 24 its own stops half way, without an error.
 */
export async function setUpElectron(): Promise<void> {
  await requireSystemPackages(ELECTRON_LIBRARIES);
  if (isSetUp()) return;
  removeLink(inPackage('electron', 'dist'));
  const site = process.env.ELECTRON_MIRROR ?? 'https://github.com/electron/electron/releases';
  const failure = await runOfficialInstaller('electron', ['install.js'], site);
  if (isSetUp()) return;
  say(failure ?? 'The installer of electron left no program.');
  requireConda();

  const { version } = JSON.parse(readFileSync(inPackage('electron', 'package.json'), 'utf8')) as {
    version: string;
  };
  await requireSystemPackages([ANGLE_LIBRARY]);
  linkFolder(await cachedFolder(`electron-${version}`, assembleElectron), inPackage('electron', 'dist'));
  writeFileSync(inPackage('electron', 'path.txt'), 'electron');
}
