import type { LandscapeOptions } from '../../app/protocol/landscape.ts';
import { perAnalysis } from '../state/per-project.ts';

class Choices {
  topicsFrom = $state<LandscapeOptions['topicsFrom']>();
  period = $state(5);
  limit = $state(15);
  citationsBy = $state<'owners' | 'topics'>('owners');
  /** Where the page stood when a number was clicked. */
  scrollTop = 0;

  get options(): LandscapeOptions {
    return { topicsFrom: this.topicsFrom, period: this.period };
  }
}

/** They outlast a visit to the documents behind a number, and the report follows them. */
export const landscapeChoices = perAnalysis(() => new Choices());
