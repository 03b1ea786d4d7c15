import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Backend, BackendMissing, causeOf } from './backend.ts';
import { type BackendProcess, startBackendProcess } from './process.ts';
import { connectBackend } from './remote.ts';

const DRIVER_FILES = [
  '/proc/driver/nvidia/version',
  '/dev/nvidiactl',
  '/usr/lib/wsl/lib/libcuda.so.1',
  join(process.env.SystemRoot ?? '/Windows', 'System32', 'nvcuda.dll'),
];
const LIBRARIES_REMEDY =
  'Install CUDA 11.2 and cuDNN 8.1, or a newer libtensorflow with the CUDA that it needs, and name their folder in the settings or in SKEIN_GPU_LIBRARIES.';

/** TensorFlow falls back to the processor without a word, so this asks it what it really uses. */
export async function openCuda(): Promise<Backend> {
  if (process.platform === 'darwin') {
    throw new BackendMissing('CUDA does not exist on macOS.', 'Use WebGPU, which reaches Apple GPUs.');
  }
  if (!DRIVER_FILES.some((file) => existsSync(file))) {
    throw new BackendMissing(
      'No NVIDIA driver was found.',
      'Install the driver if this computer has an NVIDIA card; other GPUs work through WebGPU.',
    );
  }
  const { channel, log } = startNativeProcess();
  const backend = await connectBackend(channel).catch((error: unknown) => {
    throw new BackendMissing(`Native TensorFlow did not load (${causeOf(error)}).`, LIBRARIES_REMEDY);
  });
  if (backend.isOnGpu) {
    const card = /name: ([^,\n]{1,80}), pci bus id/.exec(log())?.[1] ?? 'NVIDIA GPU';
    return { ...backend, description: `${card}, ${backend.description}` };
  }
  backend.close();
  throw new BackendMissing(explainNoGpu(backend.description, log()), LIBRARIES_REMEDY);
}

export function explainNoGpu(library: string, log: string): string {
  const missing = new Set(
    log.matchAll(/Could not load dynamic library '([^']{1,80})'/g).map((match) => match[1]),
  );
  return missing.size > 0
    ? `${library} could not load ${[...missing].join(', ')}.`
    : `${library} found no GPU that it can use, or was built without CUDA.`;
}

/**
 * libtensorflow in a process of its own. Libraries can be chosen only as a process starts, a fault in
 * a driver often aborts it, and one that has seen a GPU cannot go back to the processor.
 */
export function startNativeProcess(env: NodeJS.ProcessEnv = {}): BackendProcess {
  return startBackendProcess(new URL('./native-process.ts', import.meta.url), {
    ...libraryVariables(process.env),
    TF_CPP_MIN_LOG_LEVEL: '0',
    ...env,
  });
}

/** Puts the user's folders first. A libtensorflow among them is preloaded, since a binding may name its own by path. */
export function libraryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = (env.SKEIN_GPU_LIBRARIES ?? '').split(delimiter).filter(Boolean);
  if (folders.length === 0) return {};
  const searched = folders.flatMap((folder) => [
    folder,
    ...['lib', 'lib64', 'bin'].map((name) => join(folder, name)),
  ]);
  const variable = process.platform === 'win32' ? 'PATH' : 'LD_LIBRARY_PATH';
  const tensorflow = searched
    .map((folder) => join(folder, 'libtensorflow.so.2'))
    .find((file) => existsSync(file));
  return {
    [variable]: [...searched, env[variable]].filter(Boolean).join(delimiter),
    ...(tensorflow && { LD_PRELOAD: tensorflow }),
  };
}
