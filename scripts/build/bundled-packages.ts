import type { Plugin } from 'rolldown';

/** The folders of the packages that this process has bundled anything of. */
export const bundledPackages = new Set<string>();

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

export function notingPackages(): Plugin {
  return {
    name: 'bundled-packages',
    buildEnd() {
      for (const id of this.getModuleIds()) {
        const folder = PACKAGE_FOLDER.exec(id)?.[0];
        if (folder !== undefined) bundledPackages.add(folder);
      }
    },
  };
}
