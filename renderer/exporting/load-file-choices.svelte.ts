import { DEFAULT_PREFIX } from '../../app/protocol/load-files.ts';
import { perProject } from '../state/per-project.ts';

/** They outlive the dialog, which the analyst leaves to read what stopped an export. */
class Choices {
  prefix = $state(DEFAULT_PREFIX);
  start = $state(1);
  withhold = $state<string[]>([]);
  allow = $state<string[]>([]);
}

export const loadFileChoices = perProject(() => new Choices());
