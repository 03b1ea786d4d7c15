import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../network/architecture.ts';
import type { Mask } from './dropout.ts';
import { tanhGradient } from './elementwise.ts';
import { free, type Kernels, type LinearMap, type Matrix, through } from './kernels.ts';

/** What stands between the RNN layer and the loss. Each layer returns its output and the way back through it. */
interface Pass<Output, Back> {
  output: Output;
  backward: Back;
}

/** Equation 9, `layers` times: v⁰ … vᴹ. Backward takes a gradient for any of them, and for vᴹ always. */
export function linkLayers(
  { elementwise }: Kernels,
  mean: LinearMap,
  v0: Matrix,
  layers: number,
): Pass<Matrix[], (dLayer: (layer: number) => Matrix | undefined) => Matrix> {
  const v = [v0];
  for (let k = 0; k < layers; k++) v.push(tf.tidy(() => tf.tanh(through(mean.factors, v[k]))));
  return {
    output: v,
    backward(dLayer) {
      let dv = dLayer(layers) as Matrix;
      for (let k = layers - 1; k >= 0; k--) {
        const above = dv;
        dv = tf.tidy(() => {
          const [passed, own] = [
            through(mean.transposed, elementwise(tanhGradient, v[k + 1], above)),
            dLayer(k),
          ];
          return own ? tf.add<Matrix>(passed, own) : passed;
        });
        free(above);
      }
      return dv;
    },
  };
}

/** Kipf and Welling's two layers with one-hot features, P·relu(P·E); the head's weights complete the second. */
export function gcnLayers(mean: LinearMap, E: Matrix, mask: Mask): Pass<Matrix, (dOutput: Matrix) => Matrix> {
  const hidden = tf.relu(through(mean.factors, E));
  return {
    output: through(mean.factors, mask(hidden)),
    backward: (dOutput) =>
      through(mean.transposed, tf.mul(mask(through(mean.transposed, dOutput)), tf.step(hidden))),
  };
}

/** z from its parts, through a feed-forward layer if there are several, then equation 13 (as logits) or 14. */
export function head(
  { matMul, elementwise }: Kernels,
  { Wf, bf, Wc, bc }: Weights<Matrix>,
  parts: Matrix[],
  mask: Mask,
): Pass<Matrix, (dOutputs: Matrix) => { dParts: Matrix[]; gradients: Weights<Matrix> }> {
  const joined = tf.concat(parts, 1);
  const z = parts.length > 1 ? tf.tidy(() => tf.tanh(tf.add<Matrix>(matMul(joined, Wf), bf))) : joined;
  const kept = mask(z);
  return {
    output: tf.add(matMul(kept, Wc), bc),
    backward(dOutputs) {
      const dz = mask(matMul(dOutputs, Wc, false, true));
      const gradients = { Wc: matMul(kept, dOutputs, true), bc: tf.sum<Matrix>(dOutputs, 0, true) };
      if (parts.length === 1) return { dParts: [dz], gradients };
      const dHidden = elementwise(tanhGradient, z, dz);
      return {
        dParts: tf.split(matMul(dHidden, Wf, false, true), parts.length, 1),
        gradients: { ...gradients, Wf: matMul(joined, dHidden, true), bf: tf.sum(dHidden, 0, true) },
      };
    },
  };
}

/** Mean cross-entropy or, with `emphasis`, equation 15. */
export function lossLayer(
  outputs: Matrix,
  expected: Matrix,
  emphasis?: Matrix,
): { loss: tf.Scalar; dOutputs: Matrix } {
  const [count] = outputs.shape;
  if (emphasis) {
    const errors = tf.sub(outputs, expected);
    const weighed = tf.mul(errors, emphasis);
    return { loss: tf.mean(tf.mul(weighed, errors)), dOutputs: tf.mul(weighed, 2 / count) };
  }
  const probabilities = tf.softmax(outputs);
  return {
    loss: tf.div(tf.sum(tf.mul(expected, tf.log(tf.add(probabilities, 1e-30)))), -count),
    dOutputs: tf.div(tf.sub(probabilities, expected), count),
  };
}
