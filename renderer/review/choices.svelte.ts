import { perAnalysis } from '../state/per-project.ts';

export const QUEUES = [
  { value: 'uncertain', label: 'Least certain' },
  { value: 'likely', label: 'Most likely' },
  { value: 'drawn', label: 'Validation' },
] as const;

export const WITHOUT_MODEL = [{ value: 'uncertain', label: 'Unlabelled' }, QUEUES[2]] as const;

/** How the analyst has set up the review pane. It is remembered while they look at other screens. */
class Choices {
  queue = $state<(typeof QUEUES)[number]['value']>('uncertain');
  /** In the queue of the most likely, only those predicted to have this label. */
  wanted = $state<string>();
}

export const reviewChoices = perAnalysis(() => new Choices());
