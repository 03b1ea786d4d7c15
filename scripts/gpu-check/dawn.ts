import { existsSync } from 'node:fs';
import { type Backend, BackendMissing, causeOf } from '../../app/analysis/prediction/backends/backend.ts';
import { startBackendProcess } from '../../app/analysis/prediction/backends/process.ts';
import { connectBackend } from '../../app/analysis/prediction/backends/remote.ts';
import { inBundle } from './bundle-path.ts';
import type { Calls } from './dawn-process.ts';

/** Where containers mount NVIDIA's driver. */
const NVIDIA = '/usr/local/nvidia';
const SYSTEM_LIBRARIES = [
  `${NVIDIA}/lib64`,
  '/usr/lib/x86_64-linux-gnu',
  '/usr/lib/aarch64-linux-gnu',
  '/usr/lib64',
];

function withManifests(vulkan: string, egl: string): NodeJS.ProcessEnv {
  return { VK_DRIVER_FILES: vulkan, VK_ICD_FILENAMES: vulkan, __EGL_VENDOR_LIBRARY_FILENAMES: egl };
}

/** The ways to a driver, in the order in which they are tried. */
function drivers(inSoftware: boolean): Record<string, NodeJS.ProcessEnv> {
  if (inSoftware) return { SwiftShader: withManifests(inBundle('lib/vk_swiftshader_icd.json'), '') };
  const mounted = `${NVIDIA}/share/vulkan/icd.d/nvidia_icd.json`;
  return {
    "The system's drivers": {},
    ...(existsSync(mounted) && {
      [NVIDIA]: withManifests(mounted, `${NVIDIA}/share/glvnd/egl_vendor.d/10_nvidia.json`),
    }),
    libEGL_nvidia: withManifests(inBundle('lib/nvidia.json'), inBundle('lib/nvidia.json')),
  };
}

/** WebGPU on a GPU or, only if that is asked for, in software. `onCalls` hears of every epoch. */
export async function openDawn(inSoftware: boolean, onCalls: (calls: Calls) => void): Promise<Backend> {
  // The check's own libraries come last, to fill gaps only.
  const libraries = [process.env.LD_LIBRARY_PATH, ...SYSTEM_LIBRARIES, inBundle('lib')]
    .filter(Boolean)
    .join(':');
  const causes: string[] = [];
  for (const [name, env] of Object.entries(drivers(inSoftware))) {
    const { channel, log } = startBackendProcess(new URL('./dawn-process.ts', import.meta.url), {
      ...env,
      LD_LIBRARY_PATH: libraries,
      VK_LOADER_DEBUG: 'error',
    });
    const onMessage = (listener: (message: unknown) => void): void =>
      channel.onMessage((message) => {
        const { calls } = message as { calls?: Calls };
        if (calls) onCalls(calls);
        else listener(message);
      });
    try {
      const backend = await connectBackend({ ...channel, onMessage });
      if (backend.isOnGpu || inSoftware) return backend;
      backend.close();
      causes.push(`${name}: only ${backend.description}, which is software.`);
    } catch (error) {
      causes.push(`${name}: ${causeOf(error)}${log() && ` (${causeOf(log())})`}.`);
    }
  }
  throw new BackendMissing(
    causes.join(' '),
    'Install a Vulkan driver for the GPU, or try the check with --software.',
  );
}
