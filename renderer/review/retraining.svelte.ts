import { untrack } from 'svelte';
import type { TagQueue } from '../../app/protocol/tag-queue.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { jobs } from '../state/jobs.svelte.ts';
import { attempt } from '../state/notices.svelte.ts';

/** Starts a training whenever the queue says that one is due. One that failed or was cancelled ends that for this visit. */
export function retrainWhenDue(ranking: () => TagQueue | undefined): void {
  let isPaused = false;

  async function retrain({ tags }: TagQueue): Promise<void> {
    isPaused = true;
    const tag = tags.flatMap(({ tag, isTrainingDue }) => (isTrainingDue ? tag : []));
    isPaused = !(await attempt(runJob('train', { tag, forQueue: true })));
  }

  $effect(() => {
    const queue = ranking();
    untrack(() => {
      if (queue?.tags.some(({ isTrainingDue }) => isTrainingDue) && !isPaused && !jobs.active('train'))
        void retrain(queue);
    });
  });
}
