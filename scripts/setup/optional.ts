import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../app/protocol/errors.ts';
import { say } from '../commands.ts';

/** A part of set-up that Skein works without. */
export interface OptionalStep {
  run: () => Promise<void>;
  /** What the user goes without if it fails. */
  loss: string;
  /** The file that holds why it last failed. */
  failureFile: string;
}

/** Never throws. A failure is told and remembered. */
export async function attempt({ run, loss, failureFile }: OptionalStep): Promise<void> {
  try {
    await run();
    rmSync(failureFile, { force: true });
  } catch (error) {
    say(`${loss} ${messageOf(error)} \`npm run setup\` tries again.`);
    try {
      mkdirSync(path.dirname(failureFile), { recursive: true });
      writeFileSync(failureFile, `${messageOf(error)}\n`);
    } catch {
      // A cache that cannot be written may be the very reason; the step is then tried at each start.
    }
  }
}

export async function attemptUnlessFailed(step: OptionalStep): Promise<void> {
  if (!existsSync(step.failureFile)) await attempt(step);
}
