// Opens the app on the sample or, with no display, writes the sample's report.
import path from 'node:path';
import { hasDisplay } from '../app/cli/electron.ts';
import { ROOT, run, say } from './commands.ts';

const skein = (...args: string[]): void => run(process.execPath, ['bin/skein.js', ...args]);

if (hasDisplay()) {
  await import('./setup/index.ts');
  skein('open', '--sample');
} else {
  const report = path.join(ROOT, 'sample-report.html');
  skein('analyze', '--out', report);
  say(`There is no display to open the app on. The report of the sample is in ${report}`);
}
