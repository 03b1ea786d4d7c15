import { toFailure } from '../../app/protocol/errors.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import type { HitReport } from '../../app/protocol/searches.ts';
import { listen, runJob } from '../state/bridge.svelte.ts';
import { perAnalysis } from '../state/per-project.ts';
import { DOCUMENT_AREAS } from '../state/query.svelte.ts';
import { view } from '../state/view.svelte.ts';

let revision = $state(0);
listen('changed', ({ areas }) => {
  if (areas.some((area) => area === 'analyses' || DOCUMENT_AREAS.includes(area))) revision++;
});

export interface Counted {
  terms: string;
  filter: Filter;
  report: HitReport;
  revision: number;
}

/** A list of terms and its counts, which stay while the analyst reads the documents behind one. */
class HitList {
  terms = $state('');
  counted = $state.raw<Counted>();
  error = $state<string>();
  /** The filter that a count was opened with, and the one that it was counted within. */
  #opened = $state.raw<{ shown: string; scope: Filter }>();

  /** Opening a count is not meant to narrow the next report to it. */
  readonly scope: Filter = $derived(
    this.#opened?.shown === JSON.stringify(view.filter) ? this.#opened.scope : view.filter,
  );
  readonly isOutdated = $derived(this.counted !== undefined && this.counted.revision !== revision);

  async count(filter: Filter): Promise<void> {
    const asked = { terms: this.terms, filter, revision };
    await this.#reporting(async () => {
      this.counted = { ...asked, report: await runJob('hitReport', { terms: asked.terms, filter }) };
    });
  }

  async read(textFile: string, filter: Filter): Promise<void> {
    await this.#reporting(async () => {
      this.terms = await runJob('readTerms', { textFile });
      await this.count(filter);
    });
  }

  open(filter: Filter): void {
    const { scope } = this;
    view.openDocuments(filter);
    this.#opened = { shown: JSON.stringify(view.filter), scope };
  }

  async #reporting(work: () => Promise<void>): Promise<void> {
    this.error = undefined;
    try {
      await work();
    } catch (error) {
      const { code, message } = toFailure(error);
      if (code !== 'cancelled') this.error = message;
    }
  }
}

export const hitList = perAnalysis(() => new HitList());
