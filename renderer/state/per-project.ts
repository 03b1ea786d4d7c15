import { shell } from './shell.svelte.ts';

/** A value that outlives the screen that uses it, but is never shown in another project. */
export function perProject<Value>(create: () => Value): () => Value {
  let kept: { project: string | null; value: Value } | undefined;
  return () => {
    if (kept?.project !== shell.project) kept = { project: shell.project, value: create() };
    return kept.value;
  };
}
