import { existsSync } from 'node:fs';
import type { Browser } from '../../../ipc/browser.ts';
import type { BackendName } from '../../../protocol/prediction.ts';
import type { LocalBackend } from '../tensorflow/device.ts';
import { type Backend, BackendMissing, causeOf } from './backend.ts';
import { openCuda } from './cuda.ts';
import { connectBackend } from './remote.ts';

/** In the automatic order. Each throws `BackendMissing`. `isNamed` also accepts what is too slow to be chosen. */
export type Openers = Record<BackendName, (isNamed: boolean) => Promise<Backend>>;

const LINUX_GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];
const DRIVER_REMEDY =
  'Install a current graphics driver (Vulkan on Linux), or give the virtual desktop a GPU.';

export function createOpeners(browser: Browser): Openers {
  return { cuda: openCuda, webgpu: (isNamed) => openWebGpu(browser, isNamed), cpu: openCpu, wasm: openWasm };
}

async function openWebGpu(browser: Browser, isNamed: boolean): Promise<Backend> {
  const inSoftware = new BackendMissing(
    'WebGPU has no GPU here, and in software it is slower than the processor.',
    DRIVER_REMEDY,
  );
  // This spares a start of Chromium before every training on a server.
  if (!isNamed && process.platform === 'linux' && !LINUX_GPU_DEVICES.some((file) => existsSync(file)))
    throw inSoftware;

  const page = await browser
    .openGpuPage()
    .catch(missing('The page for WebGPU did not open', 'Install Skein again.'));
  const backend = await connectBackend(page).catch(missing('WebGPU did not start', DRIVER_REMEDY));
  if (isNamed || backend.isOnGpu) return backend;
  backend.close();
  throw inSoftware;
}

async function openCpu(): Promise<Backend> {
  const visible = process.env.CUDA_VISIBLE_DEVICES;
  process.env.CUDA_VISIBLE_DEVICES = '-1';
  try {
    return await local(import('../tensorflow/native.ts').then(({ openNative }) => openNative())).catch(
      missing(
        'Native TensorFlow did not load',
        'In a checkout, run npm run setup. It needs a 64-bit Intel or AMD processor; WebAssembly works everywhere.',
      ),
    );
  } finally {
    if (visible === undefined) delete process.env.CUDA_VISIBLE_DEVICES;
    else process.env.CUDA_VISIBLE_DEVICES = visible;
  }
}

function openWasm(): Promise<Backend> {
  return local(import('../tensorflow/wasm.ts').then((wasm) => wasm.openWasm())).catch(
    missing('WebAssembly did not load', 'Install Skein again.'),
  );
}

async function local(opening: Promise<LocalBackend>): Promise<Backend> {
  return { ...(await opening), close: () => undefined };
}

function missing(what: string, remedy: string): (error: unknown) => never {
  return (error) => {
    throw new BackendMissing(`${what} (${causeOf(error)}).`, remedy);
  };
}
