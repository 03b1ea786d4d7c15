import { spawnSync } from 'node:child_process';
import { inPackage, say } from '../commands.ts';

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

/** Runs a package's own install script, which downloads from `site`. False if that did not work. */
export async function runOfficialInstaller(name: string, script: string[], site: string): Promise<boolean> {
  if (await answers(site)) {
    const { status } = spawnSync(process.execPath, script, {
      cwd: inPackage(name),
      stdio: ['ignore', 'inherit', 'ignore'],
      timeout: WHOLE_DOWNLOAD_MS,
      env: { ELECTRON_GET_USE_PROXY: 'true', ...process.env },
    });
    if (status === 0) return true;
  }
  say(`The official download of ${name} is not available from here.`);
  return false;
}
