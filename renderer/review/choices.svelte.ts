import { DEFAULT_TARGET_RECALL } from '../../app/protocol/tag-queue.ts';
import { perAnalysis } from '../state/per-project.ts';

export const MODES = [
  { value: 'labels', label: 'Labels' },
  { value: 'tags', label: 'Find by tag' },
] as const;

export const TAG_QUEUES = [
  { value: 'likely', label: 'Most likely' },
  { value: 'sample', label: 'Random sample' },
] as const;

export const QUEUES = [
  { value: 'uncertain', label: 'Least certain' },
  { value: 'likely', label: 'Most likely' },
  { value: 'drawn', label: 'Validation' },
] as const;

export const WITHOUT_MODEL = [{ value: 'uncertain', label: 'Unlabelled' }, QUEUES[2]] as const;

/** How the analyst has set up the review pane. It is remembered while they look at other screens. */
class Choices {
  mode = $state<(typeof MODES)[number]['value']>('labels');
  queue = $state<(typeof QUEUES)[number]['value']>('uncertain');
  /** In the queue of the most likely, only those predicted to have this label. */
  wanted = $state<string>();

  isChoosingTags = $state(true);
  tags = $state.raw<string[]>([]);
  /** The search that the tags' queue starts from. */
  query = $state('');
  tagQueue = $state<(typeof TAG_QUEUES)[number]['value']>('likely');
  targetRecall = $state(DEFAULT_TARGET_RECALL);

  startTags(tags: string[], query: string): void {
    Object.assign(this, { mode: 'tags', isChoosingTags: false, tagQueue: 'likely', tags, query });
  }
}

export const reviewChoices = perAnalysis(() => new Choices());
