import { toFailure } from '../../app/protocol/errors.ts';
import type { SuggestionOptions, Suggestions } from '../../app/protocol/suggestion.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { saveTable } from '../state/save-table.ts';
import { view } from '../state/view.svelte.ts';

type Request = Partial<SuggestionOptions> & { draft: { text: string } };

type Marks = Pick<SuggestionOptions, 'relevant' | 'irrelevant'>;

const NO_MARKS: Marks = { relevant: [], irrelevant: [] };

export interface Finding {
  request: Request;
  found: Suggestions;
}

/** The draft and what was found for it. It outlives the screen, and is held only in memory. */
export class DraftSearch {
  /** The analyst may have opened another by the time an answer comes. */
  readonly #scope = { analysis: view.analysis };
  text = $state('');
  options = $state<Partial<SuggestionOptions>>({ top: 20, method: 'blend', compare: 'cosine' });
  /** The date field shows something that is no day. */
  hasBadDate = $state(false);
  answer = $state.raw<Finding>();
  error = $state<string>();
  /** Marks say nothing about another text, so they count only for the one that they were made for. */
  #marked = $state.raw({ text: '', marks: NO_MARKS });
  readonly marks = $derived(this.#marked.text === this.text ? this.#marked.marks : NO_MARKS);
  /** An answer to any other request comes too late. */
  #awaited = $state.raw<Request>();
  readonly busy = $derived(this.#awaited !== undefined);
  #preparing: Promise<void> | undefined;

  /** Fits what the blend needs, so that it is ready by the time a draft is. */
  prepare(): Promise<void> {
    return (this.#preparing ??= call('suggestions.ready', this.#scope)
      .then((ready) => (ready ? undefined : runJob('prepareSuggestions', this.#scope)))
      .finally(() => (this.#preparing = undefined)));
  }

  /** The draft or a setting has changed since the answer. */
  get isOutdated(): boolean {
    return this.hasBadDate || JSON.stringify(this.answer?.request) !== JSON.stringify(this.#request());
  }

  get canAsk(): boolean {
    return this.text.trim() !== '' && !this.hasBadDate;
  }

  #request(): Request {
    const { before, family, ...options } = this.options;
    return {
      ...options,
      before: before || undefined,
      family: family?.trim() || undefined,
      unit: view.unit,
      ...this.marks,
      draft: { text: this.text },
    };
  }

  async ask(): Promise<void> {
    if (!this.canAsk) return;
    const request = this.#request();
    if (JSON.stringify(request) === JSON.stringify(this.#awaited)) return;
    this.#awaited = request;
    this.error = undefined;
    try {
      if (request.method === 'blend') await this.#preparing;
      const scoped = { ...request, ...this.#scope };
      const found = (await call('suggestions.find', scoped)) ?? (await runJob('suggest', scoped));
      if (this.#awaited === request) this.answer = { request, found };
    } catch (error) {
      const { code, message } = toFailure(error);
      if (this.#awaited === request && code !== 'cancelled') [this.answer, this.error] = [undefined, message];
    } finally {
      if (this.#awaited === request) this.#awaited = undefined;
    }
  }

  /** Marks a document, or with null takes its mark back, and ranks the rest again. */
  async mark(id: string, mark: keyof Marks | null): Promise<void> {
    const [relevant, irrelevant] = (['relevant', 'irrelevant'] as const).map((kind) => [
      ...this.marks[kind].filter((other) => other !== id),
      ...(kind === mark ? [id] : []),
    ]);
    this.#marked = { text: this.text, marks: { relevant, irrelevant } };
    await this.ask();
  }

  async clearMarks(): Promise<void> {
    this.#marked = { text: '', marks: NO_MARKS };
    await this.ask();
  }

  /** Lists the draft that was last answered in the other unit, unless it has been changed since. */
  async followUnit(): Promise<void> {
    const before = this.answer?.request;
    if (before && JSON.stringify({ ...before, unit: view.unit }) === JSON.stringify(this.#request()))
      await this.ask();
  }

  /** Takes a file's text as the draft, where the analyst sees what was read. */
  async open(): Promise<void> {
    const textFile = (await attempt(call('shell.pick', { what: 'files' })))?.at(0);
    if (textFile === undefined) return;
    try {
      this.text = await runJob('readDraft', { textFile });
    } catch (error) {
      const { code, message } = toFailure(error);
      if (code !== 'cancelled') this.error = message;
      return;
    }
    await this.ask();
  }

  /** Adding it changes every word's weight, so the list is made again. */
  async keep({ draft }: Request): Promise<void> {
    const result = await attempt(runJob('keepDrafts', { draft }));
    if (!result) return;
    notices.tell(result.kept > 0 ? 'The draft is now part of the project.' : 'The draft was added before.');
    await this.ask();
  }

  clear(): void {
    this.text = '';
    this.#marked = { text: '', marks: NO_MARKS };
    this.answer = this.error = this.#awaited = undefined;
  }
}

export function saveList({ request, found: { revision } }: Finding): Promise<void> {
  return saveTable('Suggestions', (out) => runJob('suggest', { ...request, revision, out }));
}
