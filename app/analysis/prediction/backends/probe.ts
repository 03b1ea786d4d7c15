import { BACKEND_TITLES, type BackendName, type BackendStatus } from '../../../protocol/prediction.ts';
import { compareWithProcessor } from './agreement.ts';
import { BackendMissing, GPU_BACKENDS, keepMissing, ORDER, WRONG_GPU_REMEDY } from './backend.ts';
import type { Openers } from './openers.ts';

type Finding = Omit<BackendStatus, 'name' | 'title' | 'automatic'>;

async function probe(openers: Openers, name: BackendName, comparesSoftware: boolean): Promise<Finding> {
  const unasked = await openers[name](false).catch(keepMissing);
  const obstacle = unasked instanceof BackendMissing ? unasked : undefined;
  const backend = obstacle && name === 'webgpu' ? await openers[name](true).catch(keepMissing) : unasked;
  if (backend instanceof BackendMissing)
    return {
      available: false,
      device: null,
      reason: backend.message,
      remedy: backend.remedy,
      agreement: null,
    };
  try {
    const agreement =
      GPU_BACKENDS.includes(name) && (!obstacle || comparesSoftware)
        ? await compareWithProcessor(backend.device, () => openers.wasm(true))
        : null;
    const found = { device: backend.description, agreement };
    return agreement?.agrees === false
      ? { ...found, available: false, reason: 'Skein does not train on it.', remedy: WRONG_GPU_REMEDY }
      : { ...found, available: true, reason: obstacle?.message ?? null, remedy: obstacle?.remedy ?? null };
  } finally {
    backend.close();
  }
}

/** Opens each backend to see whether it works. WebGPU in software takes seconds to compare, so that is asked for. */
export async function probeBackends(openers: Openers, comparesSoftware: boolean): Promise<BackendStatus[]> {
  const statuses: BackendStatus[] = [];
  for (const name of ORDER) {
    const finding = await probe(openers, name, comparesSoftware);
    const automatic = finding.reason === null && !statuses.some((status) => status.automatic);
    statuses.push({ name, title: BACKEND_TITLES[name], automatic, ...finding });
  }
  return statuses;
}
