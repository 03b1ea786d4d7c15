import { Worker } from 'node:worker_threads';
import { type Backend, numericBackend } from './backend.ts';
import { ChunkQueue } from './chunk-queue.ts';
import {
  instantiateKernels,
  KERNEL_NAMES,
  type KernelName,
  kernelModule,
  MAX_PAGES,
  PAGE_BYTES,
} from './kernels.ts';
import type { WorkerData } from './worker.ts';

/** How a kernel's work is cut up. It never depends on the thread count, so neither does any sum. */
export interface Chunking {
  items: number;
  grain: number;
  slots?: number;
  slotBytes?: number;
}

export class WorkspaceFullError extends RangeError {}

const CACHE_LINE = 64;
/** Problems smaller than this are over before a thread has started. */
const THREADED_BYTES = 4 << 20;

/** The collector does not count shared memory, so it would let gigabytes pile up. What it has not yet freed is used again. */
const released: WeakRef<WebAssembly.Memory>[] = [];

function takeMemory(): WebAssembly.Memory {
  for (let reference; (reference = released.pop());) {
    const memory = reference.deref();
    if (memory) return memory;
  }
  return new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
}

/** Memory shared with the SIMD kernels, and the threads that run them. Declare it with `using`, and keep no view of it. */
export class Workspace implements Disposable {
  /** The most that it has held at once. */
  peakBytes = 0;
  private readonly memory = takeMemory();
  private readonly module: WebAssembly.Module;
  private readonly queue: ChunkQueue;
  private unstartedThreads: number;
  private isReleased = false;
  private top = CACHE_LINE;

  constructor({ variant, threads }: Backend = numericBackend()) {
    this.module = kernelModule(variant);
    this.queue = new ChunkQueue(instantiateKernels(this.module, this.memory));
    this.unstartedThreads = threads - 1;
  }

  get buffer(): ArrayBufferLike {
    return this.memory.buffer;
  }

  /** The address of `bytes` of uninitialised memory, held until the enclosing `scope` ends. */
  allocate(bytes: number): number {
    const address = this.top;
    const top = address + Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    if (top >= MAX_PAGES * PAGE_BYTES) throw new WorkspaceFullError('The matrices need more than 4 GiB.');
    const missing = top - this.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    this.top = top;
    this.peakBytes = Math.max(this.peakBytes, top);
    if (top > THREADED_BYTES) this.startThreads();
    return address;
  }

  /** A copy of `values` in the workspace, by its address. */
  store(values: Int32Array | Float32Array | Float64Array): number {
    const address = this.allocate(values.byteLength);
    new Uint8Array(this.buffer, address).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    );
    return address;
  }

  /** On disposal, frees everything that was allocated after it. */
  scope(): Disposable {
    const { top } = this;
    return { [Symbol.dispose]: () => void (this.top = top) };
  }

  run(name: KernelName, { items, grain, slots = 0, slotBytes = 0 }: Chunking, ...parameters: number[]): void {
    if (this.isReleased) throw new Error('A workspace was used after its release.');
    this.queue.run({ kernel: KERNEL_NAMES.indexOf(name), items, grain, slots, slotBytes, parameters });
  }

  [Symbol.dispose](): void {
    if (this.isReleased) return;
    this.isReleased = true;
    this.queue.close();
    released.push(new WeakRef(this.memory));
  }

  private startThreads(): void {
    for (; this.unstartedThreads > 0; this.unstartedThreads--) {
      const workerData: WorkerData = { module: this.module, memory: this.memory, queue: this.queue.buffer };
      const worker = new Worker(new URL('./worker.ts', import.meta.url), {
        workerData,
      });
      // The other threads take over the share of one that could not start.
      worker.on('error', (error) => process.emitWarning(error as Error)).unref();
    }
  }
}
