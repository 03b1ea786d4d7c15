import { messageOf } from '../../../protocol/errors.ts';
import type { Device } from '../network/device.ts';

export interface Backend {
  device: Device;
  description: string;
  isOnGpu: boolean;
  close(): void;
}

/** Why a backend cannot be used here. Both parts are whole sentences. */
export class BackendMissing extends Error {
  readonly remedy: string;

  constructor(reason: string, remedy: string) {
    super(reason);
    this.remedy = remedy;
  }
}

/** Libraries fail with pages of advice. The first line is the cause. */
export function causeOf(error: unknown): string {
  return messageOf(error).trim().split('\n')[0].slice(0, 200).replace(/\.$/, '');
}
