import type { Observer } from '../project/task.ts';
import type { Progress } from '../protocol/progress.ts';
import { formatCount, formatPercent } from '../wording/format.ts';
import { printable } from './output.ts';
import { describeProblem } from './problems.ts';

const CLEAR_LINE = '\r\x1b[K';

function describe({ stage, done, total }: Progress): string {
  if (done === undefined) return `${stage}…`;
  return `${stage}: ${total ? formatPercent(done / total) : formatCount(done)}`;
}

/** On a terminal progress is one line that changes; in a log it is a line for each stage. */
export function watchInTerminal(): Observer & { clear: () => void } {
  const { stderr } = process;
  const logged = new Set<string>();
  const clear = (): void => {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  };
  return {
    clear,
    onProgress(progress) {
      if (stderr.isTTY) stderr.write(CLEAR_LINE + describe(progress).slice(0, (stderr.columns || 80) - 1));
      else if (!logged.has(progress.stage)) stderr.write(`${progress.stage}…\n`);
      logged.add(progress.stage);
    },
    onWarning(problem, settings) {
      const message = describeProblem({ message: problem, settings });
      clear();
      stderr.write(`Warning: ${printable(message)}\n`);
    },
  };
}
