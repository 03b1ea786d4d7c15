// Builds the installers for this system into release/.
import { realpathSync } from 'node:fs';
import { build } from 'electron-builder';
import { inPackage, ROOT } from '../commands.ts';
import { packDeb, packTarball } from './linux.ts';

await build({
  projectDir: ROOT,
  publish: 'never',
  // The Electron that set-up fetched, so that nothing is downloaded twice.
  config: { electronDist: realpathSync(inPackage('electron', 'dist')) },
});
if (process.platform === 'linux') {
  packTarball();
  packDeb();
}
