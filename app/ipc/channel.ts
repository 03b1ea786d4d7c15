import { type BirpcReturn, createBirpc } from 'birpc';
import { type Failure, fromFailure, toFailure } from '../protocol/errors.ts';

/** The functions that one end of a channel answers for the other. */
export type Handlers<Functions> = Record<keyof Functions, (...args: never[]) => unknown>;

/** birpc puts what a handler threw in `e`. A clone of an error would lose its code. */
interface Message<Thrown> {
  e?: Thrown;
}

/** Calls in both directions between two of Skein's own processes, over anything that carries structured clones. */
export class RpcChannel<Remote extends Handlers<Remote>> {
  readonly #rpc: BirpcReturn<Record<string, (...args: unknown[]) => unknown>, object, false>;
  #closedBy: Error | undefined;
  /** Takes each message that the other end has sent. */
  receive!: (message: unknown) => void;

  constructor(send: (message: object) => void, handlers: object) {
    this.#rpc = createBirpc(handlers, {
      post: (message: object) => {
        if (!this.#closedBy) send(message);
      },
      on: (listener) => void (this.receive = listener),
      serialize: (message: Message<unknown>) =>
        message.e ? { ...message, e: toFailure(message.e) } : message,
      deserialize: (message: Message<Failure>) =>
        message.e ? { ...message, e: fromFailure(message.e) } : message,
      // An answer that cannot be cloned fails its call, and not the process that gave it.
      onGeneralError: (_, answered) => answered !== undefined,
      bind: 'functions',
      proxify: false,
      // A job may take hours.
      timeout: -1,
    });
  }

  async call<Name extends keyof Remote & string>(
    name: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    if (this.#closedBy) throw this.#closedBy;
    return (await this.#rpc.$call(name, ...args)) as Awaited<ReturnType<Remote[Name]>>;
  }

  /** A call whose outcome nobody waits for. It is not one of birpc's events, whose failures leave no trace. */
  notify<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    this.call(name, ...args).catch((error: unknown) => {
      if (error !== this.#closedBy) console.error(error);
    });
  }

  /** Fails every open and later call with the first reason given. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    void this.#rpc.$rejectPendingCalls(({ reject }) => reject(reason));
  }
}
