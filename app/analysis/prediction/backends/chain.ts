import { messageOf, SkeinError } from '../../../protocol/errors.ts';
import { BACKEND_TITLES, type BackendName } from '../../../protocol/prediction.ts';
import { describeAgreement } from '../../../wording/agreement.ts';
import type { Device, Devices } from '../network/device.ts';
import { compareWithProcessor } from './agreement.ts';
import { type Backend, BackendMissing, causeOf, GPU_BACKENDS, ORDER, WRONG_GPU_REMEDY } from './backend.ts';
import type { Openers } from './openers.ts';

class WrongGpu extends BackendMissing {}

/** The backend that was named and no other, or else each in turn for as long as it works. */
export class BackendChain implements Devices, Disposable {
  private readonly openers: Openers;
  private readonly named: BackendName | undefined;
  private readonly warn: (message: string) => void;
  private readonly untried: BackendName[];
  private opened?: Backend & { name: BackendName };

  constructor(openers: Openers, named: BackendName | undefined, warn: (message: string) => void) {
    this.openers = openers;
    this.named = named;
    this.warn = warn;
    this.untried = named ? [named] : [...ORDER];
  }

  /** The one in use, if any has been needed. */
  get current(): { name: BackendName; description: string } | undefined {
    return this.opened;
  }

  /** Throws `unavailable` if there is none. */
  async open(): Promise<Backend & { name: BackendName }> {
    while (!this.opened) {
      const name = this.untried[0];
      try {
        this.opened = { ...(await this.openChecked(name)), name };
      } catch (error) {
        if (!(error instanceof BackendMissing)) throw error;
        if (this.untried.length === 1) {
          throw new SkeinError(
            'unavailable',
            `${BACKEND_TITLES[name]} is not available. ${error.message} ${error.remedy}`,
          );
        }
        if (error instanceof WrongGpu)
          this.warn(`${BACKEND_TITLES[name]} is not used. ${error.message} ${error.remedy}`);
        if (name === 'cpu') this.warn(`${error.message} Networks run on WebAssembly, which is slower.`);
        this.untried.shift();
      }
    }
    return this.opened;
  }

  async use<Result>(work: (device: Device) => Promise<Result>): Promise<Result> {
    const { name, device } = await this.open();
    try {
      const result = await work(device);
      await device.end();
      return result;
    } catch (error) {
      await device.end().catch(() => undefined);
      if (error instanceof SkeinError && error.code === 'cancelled') throw error;
      if (this.untried.length === 1) throw finalFailure(name, error);
      this[Symbol.dispose]();
      this.untried.shift();
      const next = await this.open();
      this.warn(
        `${BACKEND_TITLES[name]} failed (${causeOf(error)}), so the work goes on with ${BACKEND_TITLES[next.name]}.`,
      );
      return this.use(work);
    }
  }

  [Symbol.dispose](): void {
    this.opened?.close();
    this.opened = undefined;
  }

  private async openChecked(name: BackendName): Promise<Backend> {
    const backend = await this.openers[name](name === this.named);
    if (!GPU_BACKENDS.includes(name)) return backend;
    try {
      const agreement = await compareWithProcessor(backend.device, () => this.openers.wasm(true));
      if (!agreement.agrees) throw new WrongGpu(describeAgreement(agreement), WRONG_GPU_REMEDY);
      return backend;
    } catch (error) {
      backend.close();
      throw error;
    }
  }
}

function finalFailure(name: BackendName, error: unknown): SkeinError {
  const title = BACKEND_TITLES[name];
  return /\bOOM\b|memory|alloc/i.test(messageOf(error))
    ? new SkeinError('limit', `${title} ran out of memory: train with a smaller sample or hidden size.`, {
        cause: error,
      })
    : new SkeinError('crashed', `${title} failed (${causeOf(error)}).`, { cause: error });
}
