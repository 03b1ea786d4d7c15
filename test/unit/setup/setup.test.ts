import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explainEnding } from '../../../app/cli/electron.ts';
import { causeIn } from '../../../scripts/setup/official.ts';
import { attempt, attemptUnlessFailed } from '../../../scripts/setup/optional.ts';
import { placeWindowsLibrary } from '../../../scripts/setup/tensorflow.ts';
import { scratchFolder } from '../../workbench.ts';

test('a failed optional step is told once, and tried again only when asked', async () => {
  const said = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => said.mockRestore());
  const run = vi.fn().mockRejectedValueOnce(new Error('No compiler.')).mockResolvedValue(undefined);
  const step = { run, loss: 'Training is slower.', failureFile: scratchFolder().path('cache/failure') };

  await attemptUnlessFailed(step);
  await attemptUnlessFailed(step);
  expect(run).toHaveBeenCalledTimes(1);
  expect(said.mock.calls).toEqual([['Training is slower. No compiler. `npm run setup` tries again.\n']]);

  await attempt(step);
  await attemptUnlessFailed(step);
  expect(run).toHaveBeenCalledTimes(3);
});

test.each([
  ['gyp ERR! find Python --python was not set on the command line', /C\+\+ compiler/],
  ['gyp ERR! stack Error: not found: make', /C\+\+ compiler/],
  ['make: g++: No such file or directory', /C\+\+ compiler/],
  ['gyp ERR! find VS could not find a version', /C\+\+ compiler/],
  ['Error: ENOSPC: no space left on device', /^Error: ENOSPC/],
])('an installer that prints “%s” is given its true reason', (line, reason) => {
  expect(causeIn(`* Downloading libtensorflow\n${line}\n    at somewhere\n`)).toMatch(reason);
});

test("Windows's library ends up beside the binding, and nowhere else", () => {
  const { folder, path, write } = scratchFolder();
  for (const name of ['deps/lib', 'lib/napi-v8', 'lib/napi-v10']) mkdirSync(path(name), { recursive: true });
  const misplaced = [
    write('deps/lib/tensorflow.dll', 'library'),
    write('lib/napi-v10/tensorflow.dll', 'copy'),
  ];

  placeWindowsLibrary(folder);
  placeWindowsLibrary(folder);

  expect(readFileSync(path('lib/napi-v8/tensorflow.dll'), 'utf8')).toBe('library');
  expect(misplaced.filter((file) => existsSync(file))).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a sandbox that cannot start is explained by the command that mends it',
  () => {
    const log =
      '[1:1:FATAL:setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.';
    const [, command] = explainEnding(log, 'SIGTRAP', "/home/o'neil/my $HOME/electron").split('try again: ');

    const ran = execFileSync('sh', ['-c', `sudo() { printf '%s|' "$@"; }; ${command}`], { encoding: 'utf8' });

    const helper = "/home/o'neil/my $HOME/chrome-sandbox";
    expect(ran).toBe(`chown|root|${helper}|chmod|4755|${helper}|`);
  },
);
