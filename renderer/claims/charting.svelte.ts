import {
  CHART_FORMATS,
  type ChartColumn,
  type ChartRequest,
  type ClaimChart,
  type Decision,
} from '../../app/protocol/claims.ts';
import { toFailure } from '../../app/protocol/errors.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { saveTable } from '../state/save-table.ts';
import { view } from '../state/view.svelte.ts';
import type { DraftSearch } from '../suggestion/draft-search.svelte.ts';

type Input = Pick<ChartRequest, 'before' | 'family'> & { draft: { text: string } };
type Choices = Partial<Pick<ChartRequest, 'claim' | 'element' | 'column'>>;

/** A decision is on one passage for one wording, so it outlasts a change to another element and lapses with its own. */
const keyOf = (element: string, id: string, passage: string): string =>
  JSON.stringify([element, id, passage]);

/** The chart of the draft, and what the analyst has made of it. Like the draft, it is held only in memory. */
export class Charting {
  readonly #scope = { analysis: view.analysis };
  readonly #draftSearch: DraftSearch;
  /** In place of the list. */
  shown = $state(false);
  error = $state<string>();
  #made = $state.raw<{ input: Input; choices: Choices; chart: ClaimChart }>();
  #awaited = $state.raw<Choices>();
  #decisions = $state<Record<string, Decision | undefined>>({});
  readonly busy = $derived(this.#awaited !== undefined);

  /** With the analyst's decisions. */
  readonly chart = $derived.by((): ClaimChart | undefined => {
    const chart = this.#made?.chart;
    const decide = ({ cells, ...column }: ChartColumn, { elements }: ClaimChart): ChartColumn => ({
      ...column,
      cells: cells.map(
        (cell, at) =>
          cell && { ...cell, decision: this.#decisions[keyOf(elements[at].text, cell.id, cell.passage)] },
      ),
    });
    return chart && { ...chart, columns: chart.columns.map((column) => decide(column, chart)) };
  });

  constructor(draftSearch: DraftSearch) {
    this.#draftSearch = draftSearch;
  }

  #input(): Input {
    const { text, options } = this.#draftSearch;
    return {
      draft: { text },
      before: options.before || undefined,
      family: options.family?.trim() || undefined,
    };
  }

  get isOutdated(): boolean {
    return (
      this.#draftSearch.hasBadDate || JSON.stringify(this.#made?.input) !== JSON.stringify(this.#input())
    );
  }

  /** Coming back from the list loses no column that the analyst added or took out. */
  async show(): Promise<void> {
    if (this.#made && !this.isOutdated) [this.shown, this.error] = [true, undefined];
    else await this.start();
  }

  /** The analyst's elements stand for as long as the draft does. */
  start(): Promise<void> {
    const { claim, element } =
      this.#made?.input.draft.text === this.#draftSearch.text ? this.#made.choices : {};
    return this.#make({ claim, element });
  }

  chooseClaim(claim: number): Promise<void> {
    return this.#make({ claim });
  }

  /** With none, the claim is split anew. */
  correctElements(element: string[]): Promise<void> {
    return this.#make({ claim: this.chart?.claim, element });
  }

  addColumn(id: string): Promise<void> {
    return this.#make({
      ...this.#made?.choices,
      column: [id, ...(this.chart?.columns ?? []).map((column) => column.id)],
    });
  }

  removeColumn(id: string): void {
    if (!this.#made) return;
    const { chart } = this.#made;
    this.#made = {
      ...this.#made,
      chart: { ...chart, columns: chart.columns.filter((column) => column.id !== id) },
    };
  }

  /** The same decision again takes it back. */
  decide(element: string, { id, passage }: { id: string; passage: string }, decision: Decision): void {
    const key = keyOf(element, id, passage);
    this.#decisions[key] = this.#decisions[key] === decision ? undefined : decision;
  }

  async #make(choices: Choices): Promise<void> {
    if (!this.#draftSearch.canAsk) return;
    const input = this.#input();
    [this.shown, this.error, this.#awaited] = [true, undefined, choices];
    try {
      const chart = await runJob('chartClaim', { ...input, ...choices, ...this.#scope });
      if (this.#awaited === choices) this.#made = { input, choices, chart };
    } catch (error) {
      const { code, message } = toFailure(error);
      if (this.#awaited === choices && code !== 'cancelled') this.error = message;
    } finally {
      if (this.#awaited === choices) this.#awaited = undefined;
    }
  }

  async save(): Promise<void> {
    if (!this.#made || !this.chart) return;
    const { columns, revision } = this.chart;
    const cellsThatAre = (decision: Decision): string[] =>
      columns.flatMap(({ id, cells }) =>
        cells.flatMap((cell, at) => (cell?.decision === decision ? `${at + 1}:${id}` : [])),
      );
    const request = {
      ...this.#made.input,
      ...this.#made.choices,
      ...this.#scope,
      column: columns.map(({ id }) => id),
      accept: cellsThatAre('accepted'),
      reject: cellsThatAre('rejected'),
      revision,
    };
    await saveTable('Claim chart', (out) => runJob('chartClaim', { ...request, out }), CHART_FORMATS);
  }

  clear(): void {
    this.shown = false;
    this.#decisions = {};
    this.#made = this.#awaited = this.error = undefined;
  }
}
