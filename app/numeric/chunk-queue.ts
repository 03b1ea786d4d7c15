import type { Kernel } from './kernels.ts';

/** One kernel over `items`, cut into chunks of `grain`. Chunk c owns `slotBytes` at `slots + c · slotBytes`. */
export interface Call {
  kernel: number;
  items: number;
  grain: number;
  slots: number;
  slotBytes: number;
  parameters: number[];
}

// Counters of chunks, a cache line apart. They only ever grow, so a thread that wakes late cannot take a chunk twice.
const POSTED = 0;
const TAKEN = 16;
const FINISHED = 32;
const SIGNAL = 48;
const CLOSED = 49;
const FAILED = 50;
const COUNTER_BYTES = 256;
const CALL_BYTES = 256;

/** Most waits are shorter than a sleep and a wake-up. */
const SPINS = 20_000;

/** Hands the chunks of one call at a time to whichever thread is free. Each thread has its own view of it. */
export class ChunkQueue {
  readonly buffer: SharedArrayBuffer;
  private readonly counters: Int32Array;
  private readonly call: Float64Array;
  private readonly kernels: Kernel[];

  constructor(kernels: Kernel[], buffer = new SharedArrayBuffer(COUNTER_BYTES + CALL_BYTES)) {
    this.buffer = buffer;
    this.counters = new Int32Array(buffer, 0, COUNTER_BYTES / 4);
    this.call = new Float64Array(buffer, COUNTER_BYTES);
    this.kernels = kernels;
  }

  /** Returns when every chunk is done. The caller works too, so it needs no other thread to be running. */
  run({ kernel, items, grain, slots, slotBytes, parameters }: Call): void {
    const { counters } = this;
    const first = Atomics.load(counters, POSTED);
    const chunks = Math.ceil(items / grain);
    this.call.set([first, kernel, items, grain, slots, slotBytes, parameters.length, ...parameters]);
    Atomics.add(counters, POSTED, chunks);
    if (chunks > 1) this.signal();
    this.drain();
    for (let finished; (finished = Atomics.load(counters, FINISHED)) !== ((first + chunks) | 0);) {
      this.awaitChange(FINISHED, finished);
    }
    if (Atomics.load(counters, FAILED)) throw new Error('A numeric kernel failed on a worker thread.');
  }

  /** A worker's whole life. */
  serve(): void {
    for (;;) {
      const signal = Atomics.load(this.counters, SIGNAL);
      if (Atomics.load(this.counters, CLOSED)) return;
      this.drain();
      this.awaitChange(SIGNAL, signal);
    }
  }

  close(): void {
    Atomics.store(this.counters, CLOSED, 1);
    this.signal();
  }

  private signal(): void {
    Atomics.add(this.counters, SIGNAL, 1);
    Atomics.notify(this.counters, SIGNAL);
  }

  private awaitChange(counter: number, value: number): void {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.counters, counter) !== value) return;
    Atomics.wait(this.counters, counter, value);
  }

  private drain(): void {
    const { counters } = this;
    for (let ticket; (ticket = Atomics.load(counters, TAKEN)) !== Atomics.load(counters, POSTED);) {
      if (Atomics.compareExchange(counters, TAKEN, ticket, ticket + 1) === ticket) this.runChunk(ticket);
    }
  }

  private runChunk(ticket: number): void {
    const [first, kernel, items, grain, slots, slotBytes, count, ...rest] = this.call;
    const chunk = (ticket - first) | 0;
    const to = Math.min(items, (chunk + 1) * grain);
    try {
      this.kernels[kernel](chunk * grain, to, slots + chunk * slotBytes, ...rest.slice(0, count));
    } catch (error) {
      Atomics.store(this.counters, FAILED, 1);
      throw error;
    } finally {
      Atomics.add(this.counters, FINISHED, 1);
      Atomics.notify(this.counters, FINISHED);
    }
  }
}
