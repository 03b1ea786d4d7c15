// Runs a command as it is or, where there is no display, on a virtual one.
import { spawnSync } from 'node:child_process';
import { hasDisplay } from '../app/cli/electron.ts';

const virtualDisplay = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
const [program, ...args] = [...(hasDisplay() ? [] : virtualDisplay), ...process.argv.slice(2)];
const { status, error } = spawnSync(program, args, { stdio: 'inherit', shell: process.platform === 'win32' });
if (error) throw error;
process.exitCode = status ?? 1;
