// Builds the installers for this system into release/.
import { realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'electron-builder';
import { inPackage, ROOT } from '../commands.ts';
import { packDeb, packTarball } from './linux.ts';

await build({
  projectDir: ROOT,
  publish: 'never',
  config: {
    // The Electron that set-up fetched, so that nothing is downloaded twice, less its demonstration app.
    electronDist: realpathSync(inPackage('electron', 'dist')),
    afterPack: ({ packager, appOutDir }) =>
      rmSync(path.join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true }),
  },
});
if (process.platform === 'linux') {
  packTarball();
  packDeb();
}
