import { messageOf } from '../../../protocol/errors.ts';
import { BACKEND_TITLES, type BackendName } from '../../../protocol/prediction.ts';
import type { Device } from '../network/device.ts';

export const ORDER = Object.keys(BACKEND_TITLES) as BackendName[];
/** These are compared with the processor before they are used. */
export const GPU_BACKENDS: BackendName[] = ['cuda', 'webgpu'];
export const WRONG_GPU_REMEDY =
  'Update the graphics driver, then compare again in Settings or with skein doctor --gpu.';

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

/** For `catch`, where a missing backend is an answer. */
export function keepMissing(error: unknown): BackendMissing {
  if (error instanceof BackendMissing) return error;
  throw error;
}

/** Libraries fail with pages of advice. The first line is the cause. */
export function causeOf(error: unknown): string {
  return messageOf(error).trim().split('\n')[0].slice(0, 200).replace(/\.$/, '');
}
