import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { SkeinError } from '../protocol/errors.ts';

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
  // Chromium refuses to start its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return spawn(program, [...app, ...sandbox, ...args], { ...options, env });
}
