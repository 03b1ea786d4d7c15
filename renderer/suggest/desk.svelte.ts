import { toFailure } from '../../app/protocol/errors.ts';
import { LIST_FORMATS, type SuggestionOptions, type Suggestions } from '../../app/protocol/suggestion.ts';
import { call, runJob } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { fileName } from '../ui/format.ts';

type Request = Partial<SuggestionOptions> & { draft: { text: string } };

export interface Finding {
  request: Request;
  found: Suggestions;
}

/** The draft and what was found for it. It outlives the screen, and is held only in memory. */
export class Desk {
  text = $state('');
  options = $state<Partial<SuggestionOptions>>({ top: 20, method: 'blend', compare: 'cosine' });
  answer = $state.raw<Finding>();
  error = $state<string>();
  /** An answer to any other request comes too late. */
  #awaited = $state.raw<Request>();
  readonly busy = $derived(this.#awaited !== undefined);
  #preparing: Promise<void> | undefined;

  /** Fits what the blend needs, so that it is ready by the time a draft is. */
  prepare(): Promise<void> {
    return (this.#preparing ??= call('suggestions.ready', {})
      .then((ready) => (ready ? undefined : runJob('prepareSuggestions', {})))
      .finally(() => (this.#preparing = undefined)));
  }

  /** The draft or a setting has changed since the answer. */
  get isOutdated(): boolean {
    return !this.busy && JSON.stringify(this.answer?.request) !== JSON.stringify(this.#request());
  }

  #request(): Request {
    const { before, family, ...options } = this.options;
    return {
      ...options,
      before: before || undefined,
      family: family?.trim() || undefined,
      draft: { text: this.text },
    };
  }

  async ask(): Promise<void> {
    if (this.text.trim() === '') return;
    const request = this.#request();
    this.#awaited = request;
    this.error = undefined;
    try {
      if (request.method === 'blend') await this.#preparing;
      const found = (await call('suggestions.find', request)) ?? (await runJob('suggest', request));
      if (this.#awaited === request) this.answer = { request, found };
    } catch (error) {
      const { code, message } = toFailure(error);
      if (this.#awaited === request && code !== 'cancelled') [this.answer, this.error] = [undefined, message];
    } finally {
      if (this.#awaited === request) this.#awaited = undefined;
    }
  }

  clear(): void {
    this.text = '';
    this.answer = this.error = this.#awaited = undefined;
  }
}

export async function saveList(request: Request): Promise<void> {
  const name = `Suggestions.${LIST_FORMATS[0]}`;
  const out = await attempt(call('shell.pickOutput', { name, extensions: [...LIST_FORMATS] }));
  if (!out || !(await attempt(runJob('suggest', { ...request, out })))) return;
  notices.tell(`Saved ${fileName(out)}`, {
    label: 'Show',
    run: () => attempt(call('shell.reveal', { path: out })),
  });
}

export async function keepDraft({ draft }: Request): Promise<void> {
  const result = await attempt(runJob('keepDrafts', { draft }));
  if (result)
    notices.tell(result.kept > 0 ? 'The draft is now part of the project.' : 'The draft was added before.');
}
