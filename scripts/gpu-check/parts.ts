import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { hasProgram, inPackage, run, say } from '../commands.ts';
import { cachedFolder } from '../setup/cache.ts';
import { aptGet } from '../setup/debian.ts';

/** Dawn for Node. Only this check uses its 100 MB, so it is not in package.json. */
const DAWN = { version: '0.6.2', sha256: '77a6be6513b9f7c2e94425620ce603efb38cdc5d0393e1b31a1b0c8479330ffd' };

/** NVIDIA's Vulkan driver loads these, and a server often has none of them. */
const LOADER_PACKAGES = [
  ...['libglvnd0', 'libegl1', 'libgl1', 'libglx0', 'libopengl0', 'libgles2'],
  ...['libx11-6', 'libxext6', 'libxcb1', 'libxau6', 'libxdmcp6', 'libbsd0', 'libmd0'],
];

/** For a driver that came without its manifests. libEGL_nvidia is a Vulkan driver too. */
const NVIDIA_MANIFEST = {
  file_format_version: '1.0.0',
  ICD: { library_path: 'libEGL_nvidia.so.0', api_version: '1.3.0' },
};

const TFJS_NODE = '@tensorflow/tfjs-node-gpu';
const BINDING = 'lib/napi-v8/tfjs_binding.node';

/** The package's own entry also loads Keras and an installer. This registers its kernels and nothing else. */
const TFJS_NODE_ENTRY = `
  require('./dist/register_all_kernels.js');
  const { NodeJSKernelBackend } = require('./dist/nodejs_kernel_backend.js');
  const binding = require('./tfjs_binding.node');
  require('@tensorflow/tfjs-core').registerBackend('tensorflow', () => new NodeJSKernelBackend(binding, '${TFJS_NODE}'));`;

function copy(source: string, ...target: string[]): void {
  cpSync(realpathSync(source), path.join(...target));
}

export function addNode(folder: string): void {
  copy(inPackage('node', 'bin/node'), folder, 'node');
  if (hasProgram('strip')) run('strip', [path.join(folder, 'node')]);
  for (const licence of globSync(inPackage('node', 'node_modules/node-linux-*/LICENSE')))
    copy(licence, folder, 'licences/node');
}

export async function addTensorFlow(folder: string): Promise<void> {
  const packages = path.join(folder, 'node_modules/@tensorflow');
  for (const [name, script] of [
    ['tfjs-core', 'tf-core'],
    ['tfjs-backend-wasm', 'tf-backend-wasm'],
    ['tfjs-backend-webgpu', 'tf-backend-webgpu'],
  ]) {
    const dist = inPackage('@tensorflow', name, 'dist');
    for (const file of ['../package.json', `${script}.node.js`, ...globSync('*.wasm', { cwd: dist })])
      copy(path.join(dist, file), packages, name, 'dist', file);
  }
  if (existsSync(inPackage(TFJS_NODE, BINDING))) await addBinding(path.join(packages, 'tfjs-node-gpu'));
  else say('Native TensorFlow is not set up here, so the check will not be able to try CUDA.');
}

/** The binding without libtensorflow, which takes hundreds of megabytes. */
async function addBinding(folder: string): Promise<void> {
  const entry = inPackage(TFJS_NODE, 'entry.cjs');
  await build({
    input: entry,
    platform: 'node',
    logLevel: 'silent',
    plugins: [
      {
        name: 'binding',
        resolveId(id) {
          if (id === entry) return id;
          if (/^@tensorflow\/tfjs(-core)?$/.test(id)) return { id: '@tensorflow/tfjs-core', external: true };
          return id.endsWith('.node') ? { id, external: true } : null;
        },
        load: (id) => (id === entry ? TFJS_NODE_ENTRY : null),
      },
    ],
    output: { file: path.join(folder, 'index.js'), format: 'cjs' },
  });
  writeFileSync(path.join(folder, 'package.json'), '{}');
  // Set-up may have given the C++ runtime a private name, which the libtensorflow found there will not have.
  const binding = readFileSync(inPackage(TFJS_NODE, BINDING), 'latin1').replaceAll(
    'libtf-c++.so.6',
    'libstdc++.so.6',
  );
  writeFileSync(path.join(folder, 'tfjs_binding.node'), binding, 'latin1');
}

export async function addDawn(folder: string): Promise<void> {
  const addon = `package/dist/linux-${process.arch}/dawn.node`;
  const cache = await cachedFolder(`dawn-${DAWN.version}`, (cwd) => {
    const archive = `webgpu-${DAWN.version}.tgz`;
    run('npm', ['pack', '--silent', `webgpu@${DAWN.version}`], {
      cwd,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const sha256 = createHash('sha256')
      .update(readFileSync(path.join(cwd, archive)))
      .digest('hex');
    if (sha256 !== DAWN.sha256) throw new Error(`${archive} is not the file that was expected.`);
    run('tar', ['-xzf', archive, addon, 'package/LICENSE.md'], { cwd });
    return Promise.resolve();
  });
  copy(path.join(cache, addon), folder, 'dawn.node');
  copy(path.join(cache, 'package/LICENSE.md'), folder, 'licences/dawn');
}

/** What stands between Dawn and a driver, and SwiftShader as a driver for trying the check without a GPU. */
export async function addLoaders(folder: string): Promise<void> {
  for (const name of ['libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json'])
    copy(inPackage('electron', 'dist', name), folder, 'lib', name);
  copy(inPackage('electron', 'dist/LICENSES.chromium.html'), folder, 'licences/chromium.html');
  writeFileSync(path.join(folder, 'lib/nvidia.json'), JSON.stringify(NVIDIA_MANIFEST));
  if (!hasProgram('apt-get')) {
    say('Without apt, the check holds no libEGL, which an NVIDIA driver needs where it runs.');
    return;
  }
  const cache = await cachedFolder('graphics-loaders', (cwd) => {
    aptGet('update');
    const unpack = 'apt-get -qq download "$@" 2>/dev/null && for deb in *.deb; do dpkg -x "$deb" .; done';
    run('sh', ['-ec', unpack, 'sh', ...LOADER_PACKAGES], { cwd });
    return Promise.resolve();
  });
  for (const library of globSync('{usr/,}lib/*/lib*.so.[0-9]', { cwd: cache }))
    copy(path.join(cache, library), folder, 'lib', path.basename(library));
  for (const name of readdirSync(path.join(cache, 'usr/share/doc'))) {
    const licence = path.join(cache, 'usr/share/doc', name, 'copyright');
    if (existsSync(licence)) copy(licence, folder, 'licences', name);
  }
}
