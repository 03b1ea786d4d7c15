import { mkdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchingPaths } from '../../../app/cli/wildcards.ts';
import { faultOnWindows, safeFileName } from '../../../app/paths/file-name.ts';
import { movedRoot, rebase } from '../../../app/paths/rebase.ts';
import { isWithinReach } from '../../../app/paths/shares.ts';
import { spellForWindows } from '../../../app/paths/spelling.ts';
import { isInside } from '../../../app/requests/importing.ts';
import { Project } from '../../../app/store/project.ts';
import { windowsLine } from '../../../app/wording/shell.ts';
import { officeMail } from '../../office.ts';
import { scratchFolder, workbench } from '../../workbench.ts';

const LISTED = ['Mail', 'Yahoo!', 'Ann.zip'];

test.for([
  ['c:/MAIL/../mail/', 'C:\\Mail'],
  ['\\\\?\\c:\\mail\\New', 'C:\\Mail\\New'],
  ['d:/', 'D:\\'],
  ['\\\\?\\UNC\\Files\\Matters\\mail', '\\\\files\\matters\\Mail'],
  ['//FILES/Matters', '\\\\files\\matters\\'],
  ['c:\\ann.ZIP!/In/b.zip!/t.csv', 'C:\\Ann.zip!/In/b.zip!/t.csv'],
  ['c:/yahoo!/mail', 'C:\\Yahoo!\\Mail'],
])('on Windows %s is spelled %s', ([given, spelled]) => {
  const lookUp = (_, name) => LISTED.find((listed) => listed.toLowerCase() === name.toLowerCase());
  expect(spellForWindows(given, lookUp)).toBe(spelled);
});

test('the root of a drive holds its files', () => {
  expect([isInside('D:\\a', 'D:\\'), isInside('D:\\ab', 'D:\\a')]).toEqual([true, false]);
});

test.for([
  ['D:\\', 'D:\\a\\b.eml', 'C:\\copy', 'C:\\copy\\a\\b.eml'],
  ['C:\\copy', 'C:\\copy\\a.zip!/in/b.eml', 'E:\\', 'E:\\a.zip!/in/b.eml'],
  ['C:\\mail', 'C:\\mail\\a\\b.eml', '/mail', '/mail/a/b.eml'],
  ['/a.zip', '/a.zip!/in/b.eml', '\\\\files\\matters\\b.zip', '\\\\files\\matters\\b.zip!/in/b.eml'],
])('%s, with %s, moves to %s', ([from, path, to, moved]) => {
  expect([rebase(path, from, to), movedRoot(from, path, moved)]).toEqual([moved, to]);
  expect(movedRoot(from, path, `${moved}x`)).toBeUndefined();
});

test('a project from Windows follows its sources to this system', async () => {
  const { run, file, path, write } = workbench();
  mkdirSync(path('mail/ann'), { recursive: true });
  const mail = write('mail/ann/inbox.mbox', officeMail(3));
  await run('import', { inputs: [path('mail')] });
  const project = new Project(file);
  project.run('UPDATE sources SET path = ?, input = ?', 'Q:\\ann\\inbox.mbox', 'Q:\\');
  await run('import', { inputs: [path('mail')] });
  expect(project.rows('SELECT path, input FROM sources')).toEqual([{ path: mail, input: path('mail') }]);
  project.close();
});

test('a name from the mail becomes one that Windows can use', () => {
  const unusable = ['CON', 'nul.tar.gz', 'com1 .txt', 'LPT²', 'a.', 'a ', 'Re: a', 'a?'];
  expect(unusable.filter(faultOnWindows)).toEqual(unusable);
  expect(['console.txt', 'com10', 'a.con', '.a'].filter(faultOnWindows)).toEqual([]);
  const names = fc.array(fc.constantFrom(...unusable, '.', ' ', 'x'.repeat(77)), { maxLength: 4 });
  fc.assert(
    fc.property(names, (parts) => faultOnWindows(safeFileName(parts.join(''))) === undefined),
    { seed: 1, numRuns: 500 },
  );
});

test('a command for Windows is given only where both of its shells read it alike', () => {
  expect(windowsLine(['skein', '--h', 'C:\\a\\b.skein', "C:\\O'Neil (2)", '-1,2'])).toBe(
    `skein --h C:\\a\\b.skein "C:\\O'Neil (2)" "-1,2"`,
  );
  for (const word of ['R&D', '$x', '%PATH%', 'a”b', 'a\nb', 'C:\\a b\\', ''])
    expect(windowsLine([word]), word).toBeUndefined();
});

test('only * and ? are wildcards, in any letter case', () => {
  const { path, write } = scratchFolder();
  mkdirSync(path('set [1]'));
  const [first, second] = ['set [1]/a.PST', 'set [1]/b.pst', 'set [1]/apst', 'set.txt'].map((name) =>
    write(name, ''),
  );
  expect(matchingPaths(path('set*/?.pst'))).toEqual([first, second]);
  expect(matchingPaths(path('set [1]/a.*'))).toEqual([first]);
  expect(matchingPaths(path('none/*'))).toEqual([]);
});

test.each([
  [String.raw`C:\mail`, true],
  [String.raw`\\?\C:\mail`, true],
  ['/home/mail', true],
  [String.raw`\\Files\cases\mail`, true],
  [String.raw`\\other\cases\mail`, false],
  ['//other/cases/mail', false],
  [String.raw`\\?\UNC\other\cases`, false],
  [String.raw`\??\UNC\other\cases`, false],
])('with a path on the server “files” named, the stored %s is looked at: %s', (stored, expected) => {
  expect(isWithinReach(stored, [String.raw`D:\new`, String.raw`\\files\new`])).toBe(expected);
});
