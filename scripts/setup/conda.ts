import { hasProgram, outputOf } from '../commands.ts';

export function requireConda(): void {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba')) {
    throw new Error('The other source, conda-forge, needs micromamba on x86-64 Linux.');
  }
}

function micromamba(...args: string[]): string {
  requireConda();
  return outputOf('micromamba', [...args, '--override-channels', '--channel', 'conda-forge']);
}

export function installFromConda(prefix: string, ...specifications: string[]): void {
  micromamba('create', '--yes', '--quiet', '--prefix', prefix, ...specifications);
}

/** Given a package's address, micromamba leaves out its dependencies. */
export function unpackFromConda(prefix: string, specification: string): void {
  const found = JSON.parse(micromamba('search', '--json', specification)) as {
    result: { pkgs: { url: string }[] };
  };
  if (found.result.pkgs.length === 0) throw new Error(`conda-forge does not offer ${specification}.`);
  installFromConda(prefix, found.result.pkgs[0].url);
}
