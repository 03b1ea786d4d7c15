import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../app/protocol/errors.ts';
import { hasProgram, inPackage, outputOf, run, say } from '../commands.ts';
import { cachedFolder, cachePath, linkFolder, removeLink, withScratchFolder } from './cache.ts';
import { installFromConda, requireConda } from './conda.ts';
import { requireSystemPackages } from './debian.ts';
import { runOfficialInstaller } from './official.ts';
import type { OptionalStep } from './optional.ts';

const TFJS_NODE = '@tensorflow/tfjs-node-gpu';
/** The package's native parts: libtensorflow in deps/lib, and in lib/ the binding that finds it by a relative path. */
const NATIVE_FOLDERS = ['deps', 'lib'];

const BINDING = 'lib/napi-v8/tfjs_binding.node';

// conda-forge's libtensorflow needs a newer C++ runtime than Debian 12 has, and Node has loaded the system's by
// then. Under another name of the same length, written over the old one in each library, the two load side by side.
const SYSTEM_RUNTIME = 'libstdc++.so.6';
const PRIVATE_RUNTIME = 'libtf-c++.so.6';

function copyWithPrivateRuntime(source: string, target: string): void {
  const bytes = readFileSync(source);
  for (let at = 0; (at = bytes.indexOf(`${SYSTEM_RUNTIME}\0`, at)) >= 0;)
    at += bytes.write(PRIVATE_RUNTIME, at);
  writeFileSync(target.replace(SYSTEM_RUNTIME, PRIVATE_RUNTIME), bytes);
}

function compileBinding(prefix: string, binding: string): void {
  const sources = ['tfjs_backend.cc', 'tfjs_binding.cc'].map((name) => inPackage(TFJS_NODE, 'binding', name));
  run('g++', [
    ...['-O2', '-std=c++17', '-shared', '-fPIC', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'],
    ...[`-I${inPackage('node-api-headers', 'include')}`, `-I${prefix}/include`, ...sources],
    ...[`-L${prefix}/lib`, '-Wl,--no-as-needed', '-ltensorflow', '-ltensorflow_framework'],
    ...['-Wl,-rpath,$ORIGIN/../../deps/lib', '-o', binding],
  ]);
}

/** libtensorflow and every library of the environment that it loads. */
function librariesOf(prefix: string): string[] {
  const library = path.join(prefix, 'lib/libtensorflow.so.2');
  const needed = [...outputOf('ldd', [library]).matchAll(/=> (.+) \(0x/g)].map(([, file]) => file);
  return [library, ...needed.filter((file) => file.startsWith(prefix))];
}

async function assembleFromConda(folder: string): Promise<void> {
  requireConda();
  await requireSystemPackages(['g++']);
  if (!hasProgram('g++')) throw new Error('The other source, conda-forge, needs g++.');
  say('Assembling TensorFlow from conda-forge…');
  await withScratchFolder((scratch) => {
    const prefix = path.join(scratch, 'conda');
    installFromConda(prefix, 'libtensorflow=2.19.1=cpu*');
    for (const name of ['deps/lib', path.dirname(BINDING)])
      mkdirSync(path.join(folder, name), { recursive: true });
    compileBinding(prefix, path.join(folder, BINDING));
    copyWithPrivateRuntime(path.join(folder, BINDING), path.join(folder, BINDING));
    for (const file of librariesOf(prefix)) {
      copyWithPrivateRuntime(file, path.join(folder, 'deps/lib', path.basename(file)));
    }
    for (const name of ['LICENSE', 'THIRD_PARTY_TF_C_LICENSES']) {
      cpSync(path.join(prefix, name), path.join(folder, 'deps', name));
    }
  });
}

/**
 * Windows looks for the library beside the binding. The package's installer puts it in the folder of this Node's
 * version of Node-API, while the binding is in that of version 8.
 */
export function placeWindowsLibrary(folder: string): void {
  const library = path.join(folder, 'deps/lib/tensorflow.dll');
  if (!existsSync(library)) return;
  for (const misplaced of globSync('lib/napi-v*/tensorflow.dll', { cwd: folder }))
    rmSync(path.join(folder, misplaced));
  renameSync(library, path.join(folder, path.dirname(BINDING), 'tensorflow.dll'));
}

function isSetUp(): boolean {
  return existsSync(inPackage(TFJS_NODE, BINDING)) && existsSync(inPackage(TFJS_NODE, 'deps/lib'));
}

async function fetchNativeParts(folder: string): Promise<void> {
  say('Fetching native TensorFlow…');
  const site = process.env.TFJS_NODE_CDN_STORAGE ?? 'https://storage.googleapis.com/';
  const failure = await runOfficialInstaller(TFJS_NODE, ['scripts/install.js', 'gpu', 'download'], site);
  if (failure === undefined && isSetUp()) {
    placeWindowsLibrary(inPackage(TFJS_NODE));
    for (const name of NATIVE_FOLDERS)
      cpSync(inPackage(TFJS_NODE, name), path.join(folder, name), {
        recursive: true,
        verbatimSymlinks: true,
      });
    return;
  }
  await assembleFromConda(folder).catch((cause: unknown) => {
    throw new Error(`${failure ?? `The installer of ${TFJS_NODE} left no binding.`} ${messageOf(cause)}`, {
      cause,
    });
  });
}

async function setUpTensorFlow(): Promise<void> {
  if (!existsSync(inPackage(TFJS_NODE))) throw new Error(`npm left out the optional package ${TFJS_NODE}.`);
  if (!isSetUp()) {
    for (const name of NATIVE_FOLDERS) removeLink(inPackage(TFJS_NODE, name));
    const folder = await cachedFolder('tensorflow', fetchNativeParts);
    for (const name of NATIVE_FOLDERS) linkFolder(path.join(folder, name), inPackage(TFJS_NODE, name));
  }
  // npm may have run the package's installer itself.
  placeWindowsLibrary(inPackage(TFJS_NODE));
}

export const NATIVE_TENSORFLOW: OptionalStep = {
  run: setUpTensorFlow,
  loss: 'Native TensorFlow is not set up, so training will use WebGPU or WebAssembly.',
  failureFile: cachePath('tensorflow-failure'),
};
