import { spawnSync } from 'node:child_process';
import { inPackage } from '../commands.ts';

const FIRST_ANSWER_MS = 5_000;
const WHOLE_DOWNLOAD_MS = 15 * 60_000;

/** The installers retry for minutes behind a firewall that drops packets; this finds out in seconds. */
async function answers(site: string): Promise<boolean> {
  if (process.env.HTTPS_PROXY ?? process.env.https_proxy) return true;
  const request = fetch(site, {
    method: 'HEAD',
    redirect: 'manual',
    signal: AbortSignal.timeout(FIRST_ANSWER_MS),
  });
  return request.then(
    () => true,
    () => false,
  );
}

/** Why an installer failed, from all that it printed. node-gyp names a missing tool among a hundred other lines. */
export function causeIn(output: string): string {
  if (
    /not found: (?:make|[cg]\+\+)|[cg]\+\+: (?:No such|.*not found)|gyp ERR! find (?:VS|Python)|No Xcode/i.test(
      output,
    )
  )
    return 'it needs a C++ compiler and Python to build its binding, and did not find them';
  return (/^.*Error\b.*$/m.exec(output)?.[0] ?? output.trim().split('\n').at(-1) ?? '').trim();
}

/** Runs a package's own install script, which downloads from `site`. Returns why that did not work, if it did not. */
export async function runOfficialInstaller(
  name: string,
  script: string[],
  site: string,
): Promise<string | undefined> {
  if (!(await answers(site))) return `The download site of ${name} does not answer.`;
  const { status, error, stdout, stderr } = spawnSync(process.execPath, script, {
    cwd: inPackage(name),
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: WHOLE_DOWNLOAD_MS,
    env: { ELECTRON_GET_USE_PROXY: 'true', ...process.env },
  });
  if (status === 0) return undefined;
  return `The installer of ${name} failed: ${error?.message ?? causeIn(stdout + stderr)}.`;
}
