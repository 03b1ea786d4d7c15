import type { EvaluationInput, KeptEvaluation } from '../../app/protocol/kept-evaluations.ts';
import { call } from '../state/bridge.svelte.ts';
import { attempt } from '../state/notices.svelte.ts';
import { type Query, query } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';

export function queryKept(): Query<KeptEvaluation[]> {
  return query(['evaluations', 'corpus', 'words', 'people', 'labels'], () => call('evaluations.list', {}));
}

/** The project is looked at first, so that an edit made meanwhile marks the result as out of date. */
export async function runAndKeep(run: () => Promise<EvaluationInput>): Promise<void> {
  const { analysis } = view;
  await attempt(
    call('evaluations.revisions', {}).then(async (revisions) =>
      call('evaluations.keep', { evaluation: await run(), revisions, analysis }),
    ),
  );
}
