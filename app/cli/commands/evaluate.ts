import { type Command, Option } from 'commander';
import type { z } from 'zod';
import type { JobName, Jobs } from '../../protocol/jobs.ts';
import type { Params, Result } from '../../protocol/method.ts';
import { evaluatePredictionRequest } from '../../protocol/prediction.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { describePredictionEvaluation } from './evaluate-prediction.ts';

interface Evaluation {
  request: z.ZodObject;
  run(path: string, flags: Flags): Promise<void>;
}

function evaluation<Name extends JobName>(
  job: Name,
  request: z.ZodObject & z.ZodType<Params<Jobs[Name]>>,
  describe: (result: Result<Jobs[Name]>) => string,
): Evaluation {
  return {
    request,
    async run(path, flags) {
      const params = readRequest(request, flags) as Params<Jobs[Name]>;
      print(flags, await withProject(path, (project) => launch(project, job, params)), describe);
    },
  };
}

/** One for each value of --what. */
const EVALUATIONS: Record<string, Evaluation> = {
  prediction: evaluation('evaluatePrediction', evaluatePredictionRequest, describePredictionEvaluation),
};

export function addEvaluate(program: Command): void {
  const what = new Option('--what <value>', 'What to evaluate.')
    .choices(Object.keys(EVALUATIONS))
    .default('prediction');
  const command = program
    .command('evaluate')
    .description('Score the methods on what is known about a project. Changes nothing.')
    .argument('<project>')
    .addOption(what);
  for (const { request } of Object.values(EVALUATIONS)) addFlags(command, request);
  command.action((path: string, flags: Flags & { what: string }) => EVALUATIONS[flags.what].run(path, flags));
}
