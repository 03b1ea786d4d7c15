import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** The exports of assembly/index.ts. */
export const KERNEL_NAMES = [
  'addProduct',
  'clear',
  'combine',
  'extrapolate',
  'findCandidates',
  'gram',
  'hals',
  'innerProduct',
  'keepStrongest',
  'pivoting',
  'scaleColumns',
] as const;

export type KernelName = (typeof KERNEL_NAMES)[number];
export type Kernel = (from: number, to: number, slot: number, ...parameters: number[]) => void;

/** `simd-fma` uses relaxed SIMD's fused multiply-add, so its last bits differ from those of `simd`. */
export const KERNEL_VARIANTS = ['simd-fma', 'simd'] as const;
export type KernelVariant = (typeof KERNEL_VARIANTS)[number];

/** All that 32-bit WebAssembly can address: 4 GiB. */
export const MAX_PAGES = 65_536;
export const PAGE_BYTES = 65_536;

const modules = new Map<KernelVariant, WebAssembly.Module>();
let fastest: KernelVariant | undefined;

function bytesOf(variant: KernelVariant): Uint8Array<ArrayBuffer> {
  return readFileSync(createRequire(import.meta.url).resolve(`#assets/kernels-${variant}.wasm`));
}

export function fastestVariant(): KernelVariant {
  return (fastest ??= WebAssembly.validate(bytesOf('simd-fma')) ? 'simd-fma' : 'simd');
}

export function kernelModule(variant: KernelVariant): WebAssembly.Module {
  const module = modules.get(variant) ?? new WebAssembly.Module(bytesOf(variant));
  modules.set(variant, module);
  return module;
}

/** In the order of `KERNEL_NAMES`. */
export function instantiateKernels(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernel[] {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  if (KERNEL_NAMES.some((name) => !(name in exports)))
    throw new Error('The compiled kernels are older than their source; run `npm run build -- kernels`.');
  return KERNEL_NAMES.map((name) => exports[name] as Kernel);
}
