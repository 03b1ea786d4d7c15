import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { shellLine } from '../../app/wording/shell.ts';
import { mailWith, pdfOf } from '../attached.ts';
import { SKEIN, skeinJson } from '../cli/skein.ts';
import { scratchFolder } from '../workbench.ts';

test('Ctrl+C, which reaches the readers too, cancels an import and blames no file', async () => {
  const { folder, path, write } = scratchFolder();
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`${at}.pdf`, pdfOf(`Lease ${at}`)]),
  );
  write('mail.mbox', mailWith('Leases', 'See attached.', files));
  const command = shellLine(['wine', process.env.WINDOWS_NODE!, SKEIN, 'import', 'p.skein', 'mail.mbox']);
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd: folder });
  onTestFinished(() => void terminal.kill());
  // Wine's console moves the cursor over spaces.
  let shown = '';
  const isReading = () => /Reading.{1,6}attachments/.test(shown);
  terminal.stdout.on('data', (chunk) => {
    const wasReading = isReading();
    shown += chunk;
    if (!wasReading && isReading()) terminal.stdin.write('\x03');
  });
  const [code] = await once(terminal, 'close');

  expect([code, shown]).toEqual([1, expect.stringMatching(/skein:.*(cancelled|stopped)/)]);
  expect(readdirSync(folder)).toEqual(['mail.mbox', 'p.skein']);
  const { attachments } = await skeinJson('import', path('p.skein'), path('mail.mbox'));
  expect(attachments).toMatchObject({ read: 30, failed: 0 });
});
