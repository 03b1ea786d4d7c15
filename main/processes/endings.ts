import { constants } from 'node:os';

export interface Ending {
  reason: string;
  exitCode: number;
}

/** Outside Windows, Chromium reports the raw status of wait(2), whose low seven bits are the signal. */
function signalOf(exitCode: number): string | undefined {
  if (process.platform === 'win32') return undefined;
  return Object.entries(constants.signals).find(([, number]) => number === (exitCode & 0x7f))?.[0];
}

/** Completes a sentence that starts with the name of a process. */
export function explainEnding({ reason, exitCode }: Ending): string {
  const detail = signalOf(exitCode) ?? `code ${exitCode}`;
  switch (reason) {
    case 'oom':
    case 'memory-eviction':
      return 'ran out of memory';
    case 'killed':
      return `was killed from outside (${detail}), as happens when the system is short of memory`;
    case 'crashed':
      return `crashed (${detail})`;
    case 'launch-failed':
      return 'could not be started';
    default:
      return `ended unexpectedly (code ${exitCode})`;
  }
}
