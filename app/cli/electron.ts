import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { SkeinError } from '../protocol/errors.ts';
import { shellQuoted } from '../wording/shell.ts';

const KEPT_LOG_LENGTH = 4_000;

const require = createRequire(import.meta.url);

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The installed app is Electron itself; a checkout has it as a package, whose value is the program's path. */
function appCommand(): string[] {
  if ('electron' in process.versions) return [process.execPath];
  try {
    return [require('electron') as string, path.dirname(require.resolve('#package'))];
  } catch (cause) {
    const remedy = 'install the desktop app, or run `npm run setup` in a checkout';
    throw new SkeinError('unavailable', `This needs Electron, which is not here: ${remedy}.`, { cause });
  }
}

/** Starts the desktop app with these arguments. */
export function spawnApp(args: string[], options: SpawnOptions): ChildProcess {
  const [program, ...app] = appCommand();
  const isRoot = process.platform === 'linux' && process.getuid?.() === 0;
  if (isRoot)
    process.stderr.write('Chromium has no sandbox for root; work on real mail as an ordinary user.\n');
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return spawn(program, [...app, ...(isRoot ? ['--no-sandbox'] : []), ...args], { ...options, env });
}

/** Settles when the app is gone, with the reason to give if that was not meant. Its errors must be piped. */
export function endingOf(app: ChildProcess): Promise<{ succeeded: boolean; reason: string }> {
  let log = '';
  app.on('error', (error) => (log += `\n${error.message}`));
  app.stderr?.on('data', (chunk) => (log = (log + String(chunk)).slice(-KEPT_LOG_LENGTH)));
  return new Promise((resolve) => {
    app.on('close', (code, signal) => {
      resolve({ succeeded: code === 0, reason: explainEnding(log, code ?? signal, app.spawnfile) });
    });
  });
}

/** Chromium logs much that is harmless, so only the line that names a fatal cause is passed on. */
export function explainEnding(log: string, status: number | string | null, program: string): string {
  if (/SUID sandbox helper|No usable sandbox/.test(log)) {
    const helper = shellQuoted(path.join(path.dirname(program), 'chrome-sandbox'));
    return `This system lets Chromium start its sandbox only through a helper that root owns; run this once, and try again: sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
  }
  const cause =
    /^.*(FATAL|error while loading|ENOENT|EACCES).*$/m.exec(log)?.[0] ?? `it ended with ${String(status)}`;
  return `Electron, which this needs, stopped working (${cause.trim()}).`;
}
