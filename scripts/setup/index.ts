// Fetches what npm cannot: Electron, native TensorFlow and their system libraries. Quick when they are there.
import { hasDisplay } from '../../app/cli/electron.ts';
import { messageOf } from '../../app/protocol/errors.ts';
import { say } from '../commands.ts';
import { requireSystemPackages } from './debian.ts';
import { setUpElectron } from './electron.ts';
import { setUpTensorFlow } from './tensorflow.ts';

await setUpElectron();
if (!hasDisplay()) await requireSystemPackages(['xvfb', 'xauth']);
await setUpTensorFlow().catch((error: unknown) => {
  say(`Native TensorFlow is not set up, so training will use WebGPU or WebAssembly. ${messageOf(error)}`);
});
