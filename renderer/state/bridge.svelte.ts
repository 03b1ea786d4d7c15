import { untrack } from 'svelte';
import type { AnalysisScope } from '../../app/protocol/analyses.ts';
import { fromFailure } from '../../app/protocol/errors.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import type { JobName, Jobs } from '../../app/protocol/jobs.ts';
import type { Params, Result } from '../../app/protocol/method.ts';
import type { Bridge, WindowEvent, WindowMethods } from '../../app/protocol/shell.ts';
import { withRun } from './heirs.ts';
import { view } from './view.svelte.ts';

declare global {
  interface Window {
    skein: Bridge<File>;
  }
}

/** The type of an empty schema admits no key, and so could not be joined with a scope. */
type Scoped<Given> = Given | (Given extends Record<string, never> ? AnalysisScope : Given & AnalysisScope);

let latestReply: Promise<unknown> = Promise.resolve();

/**
 * What names no analysis is about the open one. It is `query` that asks again when another opens. A cluster that names
 * no run is one of the run on screen, though the project may have a newer one by now.
 */
function scoped(params: AnalysisScope & { filter?: Filter }): AnalysisScope {
  return {
    ...params,
    ...(params.filter && { filter: withRun(params.filter, () => view.run) }),
    analysis: params.analysis ?? untrack(() => view.analysis),
  };
}

/** Rejects with a `SkeinError`. */
export async function call<Name extends keyof WindowMethods>(
  method: Name,
  params: Scoped<Params<WindowMethods[Name]>>,
): Promise<Result<WindowMethods[Name]>> {
  const isForProject = !/^(shell|jobs)\./.test(method);
  // Reactive proxies cannot cross between processes.
  const asked = window.skein.call(
    method,
    $state.snapshot<unknown>(isForProject ? scoped(params as object) : params),
  );
  if (isForProject) latestReply = asked;
  const reply = await asked;
  if ('failure' in reply) throw fromFailure(reply.failure);
  return reply.value as Result<WindowMethods[Name]>;
}

/** Settles when the project, which answers in order, has answered all that it was asked, and that is on screen. */
export async function answersShown(): Promise<void> {
  await Promise.allSettled([latestReply]);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** By name and parameters. Once the project has changed, the same request is other work. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is no state
const jobsUnderWay = new Map<string, Promise<unknown>>();
listen('changed', () => jobsUnderWay.clear());
listen('shell', () => jobsUnderWay.clear());

/** Settles when the job ends. Meanwhile it stands in the job list, and asking for it again starts no second one. */
export async function runJob<Name extends JobName>(
  name: Name,
  asked: Scoped<Params<Jobs[Name]>>,
): Promise<Result<Jobs[Name]>> {
  const params = scoped(asked as object);
  const request = JSON.stringify([name, params]);
  const job = jobsUnderWay.get(request) ?? call('jobs.run', { name, params });
  jobsUnderWay.set(request, job);
  try {
    return (await job) as Result<Jobs[Name]>;
  } finally {
    if (jobsUnderWay.get(request) === job) jobsUnderWay.delete(request);
  }
}

/** Returns the function that ends the listening. */
export function listen<Type extends WindowEvent['type']>(
  type: Type,
  listener: (event: Extract<WindowEvent, { type: Type }>) => void,
): () => void {
  return window.skein.listen((event) => {
    if (event.type === type) listener(event as Extract<WindowEvent, { type: Type }>);
  });
}
