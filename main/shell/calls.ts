import { z } from 'zod';
import { SkeinError, toFailure } from '../../app/protocol/errors.ts';
import { projectMethods } from '../../app/protocol/methods.ts';
import { validate } from '../../app/protocol/parameters.ts';
import { type Reply, shellMethods } from '../../app/protocol/shell.ts';
import { CHANNELS } from '../channels.ts';
import { SHELL_HANDLERS } from './handlers.ts';
import type { Workspace } from './workspace.ts';

function isIn<Methods extends object>(methods: Methods, name: unknown): name is keyof Methods {
  return typeof name === 'string' && Object.hasOwn(methods, name);
}

async function dispatch(workspace: Workspace, method: unknown, params: unknown): Promise<unknown> {
  await workspace.waitForOpening();
  if (isIn(shellMethods, method)) {
    return SHELL_HANDLERS[method](workspace, validate(shellMethods[method].params, params) as never);
  }
  if (!isIn(projectMethods, method)) throw new SkeinError('usage', 'There is no such method.');
  // The project's process validates the rest.
  workspace.picked.requireFilesOf(params);
  return workspace.project.call(method, params);
}

/** Everything that the page can ask of the rest of the app arrives here. */
export function answerCalls(workspace: Workspace): void {
  workspace.window.answer(CHANNELS.call, (method, params): Promise<Reply> =>
    dispatch(workspace, method, params).then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: toFailure(error) }),
    ),
  );
  workspace.window.answer(CHANNELS.admit, async (paths) => {
    await workspace.waitForOpening();
    return workspace.picked.addInputs(validate(z.array(z.string().min(1)), paths));
  });
}
