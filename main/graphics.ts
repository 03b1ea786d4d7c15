import { existsSync } from 'node:fs';
import { app } from 'electron';

const LINUX_GPU_DEVICES = ['/dev/dri/renderD128', '/dev/nvidiactl', '/dev/dxg'];

/** Keeps WebGL and WebGPU working on every machine, a virtual desktop with no GPU included. */
export function chooseGraphics({ windowless }: { windowless: boolean }): void {
  const { commandLine } = app;
  // Chromium holds these back from the open web. Only Skein's own code ever runs here.
  commandLine.appendSwitch('enable-unsafe-swiftshader');
  commandLine.appendSwitch('enable-unsafe-webgpu');
  app.disableDomainBlockingFor3DAPIs();
  if (process.env.SKEIN_SOFTWARE_GPU) commandLine.appendSwitch('use-webgpu-adapter', 'swiftshader');
  if (process.platform !== 'linux' || commandLine.hasSwitch('use-angle')) return;

  if (!LINUX_GPU_DEVICES.some(existsSync)) {
    commandLine.appendSwitch('use-angle', 'swiftshader');
    // Drawing the whole window through an emulated GPU costs ten times what drawing it directly does.
    if (!windowless) commandLine.appendSwitch('disable-gpu-compositing');
  } else if (windowless) {
    // Vulkan reaches a GPU with no display server.
    commandLine.appendSwitch('use-angle', 'vulkan');
    commandLine.appendSwitch('enable-features', 'Vulkan');
    commandLine.appendSwitch('disable-vulkan-surface');
  } else {
    // WebGPU finds a GPU only through Vulkan. This leaves the window on OpenGL; the feature Vulkan leaves none on Wayland.
    commandLine.appendSwitch('enable-features', 'ForceEnableWebGpuInterop');
  }
}
