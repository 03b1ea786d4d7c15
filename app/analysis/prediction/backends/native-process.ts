/** The entry of the process that `startNativeProcess` starts. */
import { openNative } from '../tensorflow/native.ts';
import { serveParent } from './process.ts';

serveParent(openNative);
