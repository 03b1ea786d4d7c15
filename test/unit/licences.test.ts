import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { licenceOf } from '../../scripts/build/package-licence.ts';

function packageWith(manifest: object, files: Record<string, string> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'skein-licence-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const all = { ...files, 'package.json': JSON.stringify({ name: 'lamp', version: '1.0.0', ...manifest }) };
  for (const [name, text] of Object.entries(all)) writeFileSync(path.join(folder, name), text);
  return folder;
}

test("a package's licence is its own text, or else the standard one that it names", () => {
  const files = { 'LICENSE.md': 'Terms', NOTICE: 'Credits', 'license.js': 'code' };
  expect(licenceOf(packageWith({ license: 'MIT' }, files)).text).toBe('Terms\n\nCredits');
  const readme = { 'README.md': '# Lamp\n\n## License\n\n© Ada. Permission is hereby granted.' };
  expect(licenceOf(packageWith({}, readme)).text).toBe('## License\n\n© Ada. Permission is hereby granted.');
  expect(licenceOf(packageWith({ license: '(ISC AND Zlib)', author: { name: 'Ada' } }))).toEqual({
    subject: 'lamp 1.0.0 (ISC AND Zlib) by Ada',
    text: expect.stringMatching(/^ISC License[^]*zlib License/),
  });
});

test.each([undefined, 'UNLICENSED', 'SEE LICENSE IN terms.txt'])(
  'a package under %s is refused',
  (license) => {
    expect(() => licenceOf(packageWith({ license }))).toThrow('no licence was found for lamp 1.0.0');
  },
);
