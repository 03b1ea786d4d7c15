import { type Command, Option } from 'commander';
import type { z } from 'zod';
import { SkeinError } from '../../protocol/errors.ts';
import {
  backTestRequest,
  evaluateClusteringRequest,
  evaluateReviewRequest,
} from '../../protocol/evaluation.ts';
import type { JobName, Jobs } from '../../protocol/jobs.ts';
import type { Params, Result } from '../../protocol/method.ts';
import { evaluatePredictionRequest } from '../../protocol/prediction.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { describeClusteringEvaluation } from './evaluate-clustering.ts';
import { describePredictionEvaluation } from './evaluate-prediction.ts';
import { describeReviewEvaluation } from './evaluate-review.ts';
import { describeBackTest } from './evaluate-suggestions.ts';
import { describeProblem, flagOf } from '../problems.ts';

interface Evaluation {
  request: z.ZodObject;
  run(path: string, flags: Flags): Promise<void>;
}

function evaluation<Name extends Extract<JobName, `evaluate${string}`>>(
  job: Name,
  request: z.ZodObject & z.ZodType<Params<Jobs[Name]>>,
  describe: (result: Result<Jobs[Name]>) => string,
): Evaluation {
  return {
    request,
    async run(path, flags) {
      const params = readRequest(request, flags) as Params<Jobs[Name]>;
      print(flags, await withAnalysis(path, flags, (project) => launch(project, job, params)), describe);
    },
  };
}

/** One for each value of --what. */
const EVALUATIONS: Record<string, Evaluation> = {
  clustering: evaluation('evaluateClustering', evaluateClusteringRequest, describeClusteringEvaluation),
  suggestions: evaluation('evaluateSuggestions', backTestRequest, describeBackTest),
  prediction: evaluation('evaluatePrediction', evaluatePredictionRequest, describePredictionEvaluation),
  review: evaluation('evaluateReview', evaluateReviewRequest, describeReviewEvaluation),
};

/** What needs no training: the clusters, and suggestions where there are citations to test them against. */
async function evaluateUsual(path: string, flags: Flags): Promise<void> {
  const ofClusters = readRequest(evaluateClusteringRequest, flags);
  const ofSuggestions = readRequest(backTestRequest, flags);
  const results = await withAnalysis(path, flags, async (project) => ({
    clustering: await launch(project, 'evaluateClustering', ofClusters),
    suggestions: await launch(project, 'evaluateSuggestions', ofSuggestions).catch((error: unknown) => {
      if (!(error instanceof SkeinError) || error.code !== 'input') throw error;
      process.stderr.write(`${describeProblem(error)}\n`);
      return null;
    }),
  }));
  print(flags, results, ({ clustering, suggestions }) =>
    [describeClusteringEvaluation(clustering), ...(suggestions ? [describeBackTest(suggestions)] : [])].join(
      '\n\n',
    ),
  );
}

/** The command has the flags of every evaluation, and one that is not run would drop its own without a word. */
function refuseStrayFlags(flags: Flags, chosen: string[]): void {
  for (const name of Object.keys(flags)) {
    const owners = Object.keys(EVALUATIONS).filter((what) => name in EVALUATIONS[what].request.shape);
    if (owners.length > 0 && !owners.some((what) => chosen.includes(what)))
      throw new SkeinError('usage', `${flagOf(name)} goes with --what ${owners.join(' or ')}.`);
  }
}

export function addEvaluate(program: Command): void {
  const what = new Option('--what <value>', 'Left out, clustering and suggestions.').choices(
    Object.keys(EVALUATIONS),
  );
  const command = program
    .command('evaluate')
    .description('Score the methods on what is known about a project. Changes nothing.')
    .argument('<project>')
    .addOption(what);
  addFlags(command, analysisFlags);
  for (const { request } of Object.values(EVALUATIONS)) addFlags(command, request);
  command.action((path: string, flags: Flags & { what?: string }) => {
    refuseStrayFlags(flags, flags.what === undefined ? ['clustering', 'suggestions'] : [flags.what]);
    return flags.what === undefined ? evaluateUsual(path, flags) : EVALUATIONS[flags.what].run(path, flags);
  });
}
