import type { Command } from 'commander';
import { BACKEND_TITLES, type ModelView, type Scores, trainRequest } from '../../protocol/prediction.ts';
import { formatCount } from '../../wording/format.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';

export function scoreHeadings({ mse }: Scores): string[] {
  return mse === undefined ? ['Micro-F1', 'Macro-F1'] : ['MSE'];
}

export function formatScores({ microF1 = 0, macroF1 = 0, mse }: Scores): string[] {
  return mse === undefined ? [microF1.toFixed(3), macroF1.toFixed(3)] : [String(Number(mse.toPrecision(4)))];
}

export function describeBackend({ backend, device }: ModelView): string {
  return backend ? ` on ${BACKEND_TITLES[backend]} (${device ?? ''})` : '';
}

function describeModel(model: ModelView): string {
  const { id, description, candidates, scores, seconds } = model;
  const rows = candidates.map((candidate) => [
    candidate.title,
    ...formatScores(candidate),
    `${Math.round(100 * candidate.share)}%`,
  ]);
  if (candidates.filter(({ share }) => share > 0).length > 1)
    rows.push(['Blend', ...formatScores(scores), '']);
  return [
    `Model ${id}: ${description}.`,
    `Trained in ${seconds.toFixed(1)} s${describeBackend(model)}, and predicted ${formatCount(model.predictions, 'document')}.`,
    `Scores are on ${formatCount(model.validation, 'example')} held back from ${formatCount(model.training + model.validation)}.`,
    formatTable(['Model', ...scoreHeadings(scores), 'Share'], rows),
  ].join('\n');
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('Learn from the labelled documents, or from series, and predict all.')
    .argument('<project>');
  addFlags(command, analysisFlags);
  addFlags(command, trainRequest).action(async (path: string, flags: Flags) => {
    const request = readRequest(trainRequest, flags);
    print(
      flags,
      await withAnalysis(path, flags, (project) => launch(project, 'train', request)),
      describeModel,
    );
  });
}
