import { SvelteMap } from 'svelte/reactivity';
import type { ReportSection } from '../../app/protocol/exporting.ts';
import { perProject } from '../state/per-project.ts';

/** Kept across screens, so that a look at the map cannot switch the pseudonyms off. */
class ReportChoices {
  title = $state('');
  omitText = $state(false);
  pseudonyms = $state(false);
  leftOut = $state.raw<ReportSection[]>([]);
  /** By run. */
  readonly untickedClusters = new SvelteMap<number, number[]>();
}

export const reportChoices = perProject(() => new ReportChoices());
