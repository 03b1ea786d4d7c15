import { type Failure, fromFailure, toFailure } from '../protocol/errors.ts';

/** The functions that one end of a line offers to the other. */
export type Offer<Functions> = Record<keyof Functions, (...args: never[]) => unknown>;

interface Request {
  id?: number;
  name: string;
  args: unknown[];
}
type Answer = { id: number; value: unknown } | { id: number; failure: Failure };

/** Calls in both directions between two of Skein's own processes, over anything that carries structured clones. */
export class Line<Remote extends Offer<Remote>> {
  readonly #send: (message: Request | Answer) => void;
  readonly #local: Record<string, (...args: unknown[]) => unknown>;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #closedBy: Error | undefined;

  constructor(send: (message: object) => void, local: object) {
    this.#send = send;
    this.#local = local as Record<string, () => unknown>;
  }

  async call<Name extends keyof Remote & string>(
    name: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    if (this.#closedBy) throw this.#closedBy;
    const id = ++this.#lastId;
    const answer = Promise.withResolvers<unknown>();
    this.#send({ id, name, args });
    this.#waiting.set(id, answer);
    return (await answer.promise) as Awaited<ReturnType<Remote[Name]>>;
  }

  /** A call whose outcome nobody waits for. */
  notify<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    if (!this.#closedBy) this.#send({ name, args });
  }

  receive(data: unknown): void {
    const message = data as Request | Answer;
    if ('name' in message) {
      void this.#answer(message);
      return;
    }
    const answer = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if ('failure' in message) answer?.reject(fromFailure(message.failure));
    else answer?.resolve(message.value);
  }

  /** Fails every open and later call with the first reason given. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  async #answer({ id, name, args }: Request): Promise<void> {
    try {
      const value = await this.#local[name](...args);
      if (id !== undefined && !this.#closedBy) this.#send({ id, value });
    } catch (error) {
      if (id === undefined) console.error(error);
      else if (!this.#closedBy) this.#send({ id, failure: toFailure(error) });
    }
  }
}
