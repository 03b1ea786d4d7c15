import { type DenseMatrix, zeros } from '../../numeric/dense.ts';
import type { Nodes } from './examples.ts';
import { addScaled } from './lbfgs.ts';
import { applyLinear, type LinearModel } from './linear.ts';
import { neighbourMean } from './links.ts';
import { applyNetwork, type Attention } from './network/apply.ts';
import { hopsOf } from './network/architecture.ts';
import type { Runtime } from './network/device.ts';
import type { NetworkModel } from './network/fit.ts';
import type { Decision } from './node-predictions.ts';
import { applySelfTrained, type SelfTrainedModel } from './self-training.ts';

/** With none, it outputs 0, which for a series is its last value. */
export interface Model {
  linear?: LinearModel;
  network?: NetworkModel;
  selfTrained?: SelfTrainedModel;
}

/** Models whose weighted outputs are summed. A network with no weight is there for its attention. */
export interface Predictor {
  outputs: number;
  members: { model: Model; weight: number }[];
  /** For classes. */
  decision?: Decision;
}

export interface Outputs {
  /** nodes × outputs: logits, or values in the targets' units. */
  outputs: DenseMatrix;
  attention?: Attention;
}

export async function applyPredictor(predictor: Predictor, nodes: Nodes, runtime: Runtime): Promise<Outputs> {
  const mean = neighbourMean(nodes.graph);
  const result: Outputs = { outputs: zeros(nodes.features.rows, predictor.outputs) };
  for (const { model, weight } of predictor.members) {
    await runtime.task.step({ stage: 'Predicting' });
    if (model.linear)
      addScaled(result.outputs.values, applyLinear(model.linear, nodes.features, mean).values, weight);
    if (model.selfTrained)
      addScaled(result.outputs.values, applySelfTrained(model.selfTrained, nodes, mean).values, weight);
    if (model.network) {
      const { outputs, attention } = await applyNetwork(model.network, nodes, mean, runtime);
      addScaled(result.outputs.values, outputs.values, weight);
      result.attention = attention;
    }
  }
  return result;
}

export function usesLinks({ members }: Predictor): boolean {
  const looks = ({ linear, network }: Model): boolean =>
    linear
      ? linear.hops.length > 1
      : network !== undefined && (hopsOf(network.architecture) > 0 || !!network.table);
  return members.some(({ model, weight }) => weight > 0 && (!!model.selfTrained || looks(model)));
}

/** Whether it can predict nodes that it has not seen: node2vec and GCN hold a vector for each old one. */
export function isInductive({ members }: Predictor): boolean {
  return members.every(({ model }) => (model.network?.architecture.table ?? 'none') === 'none');
}
