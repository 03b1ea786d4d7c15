// Builds the installers for this system into release/.
import { realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'electron-builder';
import { inPackage, ROOT } from '../commands.ts';
import { packDeb, packTarball } from './linux.ts';

// Apple silicon runs no unsigned code. Without a certificate the signature is ad hoc, and a pull request can leak nothing.
const isAdHoc = !process.env.CSC_LINK && !process.env.CSC_NAME;
if (isAdHoc) process.env.CSC_FOR_PULL_REQUEST = 'true';

await build({
  projectDir: ROOT,
  publish: 'never',
  config: {
    // The Electron that set-up fetched, so that nothing is downloaded twice, less its demonstration app.
    electronDist: realpathSync(inPackage('electron', 'dist')),
    mac: isAdHoc ? { identity: '-' } : {},
    afterPack: ({ packager, appOutDir }) =>
      rmSync(path.join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true }),
  },
});
if (process.platform === 'linux') {
  packTarball();
  packDeb();
}
