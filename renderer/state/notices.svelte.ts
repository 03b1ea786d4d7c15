import { toFailure } from '../../app/protocol/errors.ts';
import { describeProblem } from './problems.ts';

export interface Notice {
  message: string;
  tone: 'plain' | 'warning' | 'error';
  action?: { label: string; run: () => unknown };
}

/** An error stays until it is dismissed. */
const LIFETIMES_MS = { plain: 6000, warning: 15_000, error: undefined };

class Notices {
  list = $state.raw<Notice[]>([]);

  tell(message: string, action?: Notice['action']): void {
    this.#show({ message, tone: 'plain', action });
  }

  warn(message: string): void {
    this.#show({ message, tone: 'warning' });
  }

  fail(message: string): void {
    this.#show({ message, tone: 'error' });
  }

  /** It takes the place of the last one in its tone. */
  #show(notice: Notice): void {
    this.list = [...this.list.filter(({ tone }) => tone !== notice.tone), notice];
    const lifetime = LIFETIMES_MS[notice.tone];
    if (lifetime !== undefined) setTimeout(() => this.dismiss(notice), lifetime);
  }

  clear(except?: Notice['tone']): void {
    this.list = this.list.filter(({ tone }) => tone === except);
  }

  dismiss(notice: Notice): void {
    this.list = this.list.filter((other) => other !== notice);
  }
}

export const notices = new Notices();

/** Gives undefined where the work failed, which the user is told, or was cancelled. */
export async function attempt<Value>(work: Promise<Value>): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code !== 'cancelled') notices.fail(describeProblem(failure));
    return undefined;
  }
}
