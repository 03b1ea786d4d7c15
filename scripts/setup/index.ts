// Fetches what npm cannot: Electron, native TensorFlow and their system libraries. Quick when they are there.
import { hasDisplay } from '../../app/cli/electron.ts';
import { requireSystemPackages } from './debian.ts';
import { setUpElectron } from './electron.ts';
import { attempt } from './optional.ts';
import { NATIVE_TENSORFLOW } from './tensorflow.ts';

await setUpElectron();
if (!hasDisplay()) await requireSystemPackages(['xvfb', 'xauth']);
await attempt(NATIVE_TENSORFLOW);
