import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { type ModelView, predictRequest } from '../../protocol/prediction.ts';
import { formatCount } from '../../wording/format.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { describeBackend } from './train.ts';
import { describeProblem } from '../problems.ts';

function describePredictions(model: ModelView): string {
  const { id, reuses = id, predictions, nextStep } = model;
  return `Model ${reuses} predicted ${formatCount(predictions, 'document')}${nextStep ? ` for ${nextStep}` : ''}${describeBackend(model)}. They are saved as model ${id}.`;
}

/** Brings the latest model's predictions up to date with later imports, or says why they are left out. */
export async function predictNewer(project: ProjectService): Promise<void> {
  const model = await project.call('models.get', {});
  if (!model || (model.newer === 0 && !model.seriesGrew)) return;
  const note = await launch(project, 'predict', {}).then(describePredictions, (error: unknown) => {
    if (!(error instanceof SkeinError) || error.code === 'cancelled') throw error;
    const missed = model.seriesGrew
      ? 'the steps that were imported since'
      : formatCount(model.newer, 'newer document');
    return `No prediction for ${missed}. ${describeProblem(error)}`;
  });
  process.stderr.write(`${note}\n`);
}

export function addPredict(program: Command): void {
  const command = program
    .command('predict')
    .description('Predict every document, later imports too, with a saved model and no training.')
    .argument('<project>');
  addFlags(command, analysisFlags);
  addFlags(command, predictRequest).action(async (path: string, flags: Flags) => {
    const request = readRequest(predictRequest, flags);
    print(
      flags,
      await withAnalysis(path, flags, (project) => launch(project, 'predict', request)),
      describePredictions,
    );
  });
}
