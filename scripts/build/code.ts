import { rmSync } from 'node:fs';
import path from 'node:path';
import { build, type Plugin } from 'rolldown';
import { ROOT } from '../commands.ts';
import { notingPackages } from './bundled-packages.ts';

/** Libraries of many small modules that every command loads. The others may read files of their own, so they stay in place. */
const BUNDLED =
  /^(?:@exodus\/bytes|commander|csv-parse|d3-|diff|encoding-sniffer|filenamify|graphology|iconv-lite|libmime|postal-mime|zod)/;

const MODULE_URL = /new URL\('(\.[^']*)\.ts', import\.meta\.url\)/g;

function isExternal(id: string, importer = ROOT): boolean {
  const isPackage = !id.startsWith('.') && !path.isAbsolute(id);
  return isPackage && !BUNDLED.test(id) && !path.relative(ROOT, importer).includes('node_modules');
}

/** A module that is named by its URL starts a thread or a process, so it is one more entry. */
function addingEntries(entries: Set<string>): Plugin {
  const handler = (code: string, importer: string): string =>
    code.replace(MODULE_URL, (_, relative: string) => {
      const entry = path.relative(ROOT, path.join(importer, '..', relative)).replaceAll(path.sep, '/');
      entries.add(entry);
      return `new URL(import.meta.resolve('#dist/${entry}.js'))`;
    });
  return { name: 'entries', transform: { filter: { id: /\.ts$/, code: 'import.meta.url' }, handler } };
}

/** Each entry is bundled alone, or sharing would cut it into as many pieces again. */
export async function bundleEntries(
  first: string[],
  dist: string,
  external: (id: string, importer?: string) => boolean,
): Promise<void> {
  const entries = new Set(first);
  for (const entry of entries) {
    rmSync(path.join(dist, entry), { recursive: true, force: true });
    await build({
      cwd: ROOT,
      input: `./${entry}.ts`,
      platform: 'node',
      external,
      preserveEntrySignatures: 'allow-extension',
      plugins: [addingEntries(entries), notingPackages()],
      checks: { ineffectiveDynamicImport: false },

      output: { dir: dist, entryFileNames: `${entry}.js`, chunkFileNames: `${entry}/[name].js` },
    });
  }
}

/** What runs in Node and in Electron's own processes, since loading hundreds of modules takes most of a second. */
export function bundleCode(): Promise<void> {
  return bundleEntries(['app/cli/main', 'main/index'], path.join(ROOT, 'dist'), isExternal);
}
