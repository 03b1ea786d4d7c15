import type { Filter, Order } from '../../app/protocol/filter.ts';
import { project } from '../state/project.svelte.ts';
import { view } from '../state/view.svelte.ts';

export const QUEUES = [
  { value: 'uncertain', label: 'Least certain' },
  { value: 'likely', label: 'Most likely' },
  { value: 'drawn', label: 'Validation' },
] as const;

/** Which documents are put before the analyst. It is remembered while they look at other screens. */
class Queue {
  kind = $state<(typeof QUEUES)[number]['value']>('uncertain');
  /** In the queue of the most likely, only those predicted to have this label. */
  wanted = $state<string>();

  readonly hasModel = $derived(Boolean(project.overview?.model));
  readonly isSample = $derived(this.hasModel && this.kind === 'drawn');
  /** With no model yet, the typical documents of each cluster are the quickest to judge. */
  readonly order: Order = $derived(this.hasModel ? this.kind : 'typical');
  /** A sample that was filtered would no longer be random. */
  readonly filter: Filter = $derived(
    this.isSample
      ? { sample: true }
      : {
          label: null,
          ...view.filter,
          ...(this.order === 'likely' && this.wanted !== undefined && { prediction: this.wanted }),
        },
  );
}

export const queue = new Queue();
