import { type DenseMatrix, zeros } from '../../../numeric/dense.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { MODEL_TITLES } from '../../../protocol/prediction.ts';
import { drive } from '../../steps.ts';
import type { Problem, Split } from '../examples.ts';
import type { Runtime } from '../network/device.ts';
import type { Model } from '../predictor.ts';
import { fitRobust } from './robust.ts';

/** The models that predict nothing but the next value of a series. */
export async function fitForSeries(
  name: 'last-value' | 'robust',
  { nodes, targets, isForecast }: Problem,
  split: Split,
  { task }: Runtime,
): Promise<{ model: Model; validationOutputs: DenseMatrix; curve: []; finish(): Promise<Model> }> {
  if (!isForecast || targets.kind !== 'numbers') {
    throw new SkeinError('usage', `“${MODEL_TITLES[name]}” predicts only series.`, {
      settings: [{ name: 'target', value: 'next-value' }],
    });
  }
  if (name === 'last-value') {
    const validationOutputs = zeros(split.validation.length, 1);
    return { model: {}, validationOutputs, curve: [], finish: () => Promise.resolve({}) };
  }
  const fit = await drive(fitRobust(nodes.features, targets, split), task);
  return {
    model: { linear: fit.model },
    validationOutputs: fit.validationOutputs,
    curve: [],
    finish: async () => ({ linear: await drive(fit.finish(), task) }),
  };
}
