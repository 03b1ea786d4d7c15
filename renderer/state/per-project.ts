import { shell } from './shell.svelte.ts';
import { view } from './view.svelte.ts';

/** A value that outlives the screen that uses it, but is never shown in another project. */
export function perProject<Value>(create: () => Value): () => Value {
  let kept: { project: string | null; value: Value } | undefined;
  return () => {
    if (kept?.project !== shell.project) kept = { project: shell.project, value: create() };
    return kept.value;
  };
}

/** The same, with one value for each analysis. */
export function perAnalysis<Value>(create: () => Value): () => Value {
  const kept = perProject(() => new Map<number, Value>());
  return () => {
    const value = kept().get(view.analysis) ?? create();
    kept().set(view.analysis, value);
    return value;
  };
}
