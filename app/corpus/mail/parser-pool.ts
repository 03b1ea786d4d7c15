import { Worker } from 'node:worker_threads';
import { messageOf, SkeinError } from '../../protocol/errors.ts';
import type { Parsed, RawMessage } from './items.ts';
import { PARSER_WORKER_URL } from './parser-worker.ts';

interface Parser {
  worker: Worker;
  waiting: PromiseWithResolvers<string>[];
}

/** Threads that parse messages. One starts only when all the others are busy. */
export class ParserPool {
  readonly #size: number;
  readonly #parsers: Parser[] = [];

  constructor(size: number) {
    this.#size = size;
  }

  /** Sends the messages off. The answer is read only when it is asked for, and stays compact until then. */
  submit(messages: RawMessage[]): () => Promise<Parsed[][]> {
    const { worker, waiting } = this.#leastBusy();
    const answer = Promise.withResolvers<string>();
    // A crash is reported when this batch's turn comes.
    answer.promise.catch(() => undefined);
    waiting.push(answer);
    const { packed, buffer } = pack(messages);
    worker.postMessage(packed, [buffer]);
    return async () => JSON.parse(await answer.promise) as Parsed[][];
  }

  async close(): Promise<void> {
    await Promise.all(this.#parsers.map(({ worker }) => worker.terminate()));
  }

  #leastBusy(): Parser {
    const [parser] = this.#parsers.toSorted((a, b) => a.waiting.length - b.waiting.length);
    const allBusy = this.#parsers.length === 0 || parser.waiting.length > 0;
    if (!allBusy || this.#parsers.length === this.#size) return parser;
    const started = startParser();
    this.#parsers.push(started);
    return started;
  }
}

function startParser(): Parser {
  const worker = new Worker(new URL(PARSER_WORKER_URL), { workerData: PARSER_WORKER_URL });
  const waiting: Parser['waiting'] = [];
  worker.on('message', (answer: string) => waiting.shift()?.resolve(answer));
  worker.on('error', (cause) => {
    const error = new SkeinError('crashed', `A thread that parses mail stopped: ${messageOf(cause)}`, {
      cause,
    });
    for (const answer of waiting.splice(0)) answer.reject(error);
  });
  return { worker, waiting };
}

/** Posting a view copies all of the buffer behind it, so the messages move into one that can be handed over. */
function pack(messages: RawMessage[]): { packed: RawMessage[]; buffer: ArrayBuffer } {
  const buffer = new ArrayBuffer(messages.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let offset = 0;
  const packed = messages.map((message) => {
    const bytes = new Uint8Array(buffer, offset, message.bytes.length);
    bytes.set(message.bytes);
    offset += bytes.length;
    return { ...message, bytes };
  });
  return { packed, buffer };
}
