// Opens the app on the sample or, with no display, writes the sample's report.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { hasDisplay } from '../app/cli/electron.ts';
import { ROOT, run, say } from './commands.ts';
import { setUpElectron } from './setup/electron.ts';
import { attemptUnlessFailed } from './setup/optional.ts';
import { NATIVE_TENSORFLOW } from './setup/tensorflow.ts';

if (hasDisplay()) {
  await setUpElectron();
  const app = spawn(process.execPath, ['bin/skein.js', 'open', '--sample'], { cwd: ROOT, stdio: 'inherit' });
  app.on('exit', (status) => (process.exitCode = status ?? 1));
  // Only training uses it, so the window does not wait for the download.
  await attemptUnlessFailed(NATIVE_TENSORFLOW);
} else {
  const report = path.join(ROOT, 'sample-report.html');
  run(process.execPath, ['bin/skein.js', 'analyze', '--out', report]);
  say(`There is no display to open the app on. The report of the sample is in ${report}`);
}
