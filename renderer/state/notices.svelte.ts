import { toFailure } from '../../app/protocol/errors.ts';

export interface Notice {
  message: string;
  tone: 'plain' | 'error';
  action?: { label: string; run: () => unknown };
}

const PLAIN_LIFETIME_MS = 6000;

/** Errors stay until they are dismissed. A plain notice fades, and gives way to the next. */
class Notices {
  list = $state.raw<Notice[]>([]);

  tell(message: string, action?: Notice['action']): void {
    const notice: Notice = { message, tone: 'plain', action };
    this.list = [...this.list.filter(({ tone }) => tone === 'error'), notice];
    setTimeout(() => this.dismiss(notice), PLAIN_LIFETIME_MS);
  }

  fail(message: string): void {
    this.list = [...this.list.filter((notice) => notice.message !== message), { message, tone: 'error' }];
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
    const { code, message } = toFailure(error);
    if (code !== 'cancelled') notices.fail(message);
    return undefined;
  }
}
