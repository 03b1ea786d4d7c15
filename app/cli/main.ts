import { Command, CommanderError } from 'commander';
import { VERSION } from '../project/version.ts';
import { type Failure, toFailure } from '../protocol/errors.ts';
import { QueryError } from '../query/error.ts';
import { addAnalysis } from './commands/analysis.ts';
import { addAnalyze } from './commands/analyze.ts';
import { addClaims } from './commands/claims/claims.ts';
import { addCluster } from './commands/cluster.ts';
import { addDoctor } from './commands/doctor.ts';
import { addEvaluate } from './commands/evaluate.ts';
import { addExport } from './commands/export.ts';
import { addFacets } from './commands/facets.ts';
import { addImportFactors } from './commands/import-factors.ts';
import { addImport } from './commands/import.ts';
import { addInfo } from './commands/info.ts';
import { addNote } from './commands/note.ts';
import { addNames } from './commands/names.ts';
import { addChronology, addFinding } from './commands/finding.ts';
import { addOcr } from './commands/ocr.ts';
import { addOpen } from './commands/open.ts';
import { addPeopleCommands } from './commands/people.ts';
import { addDiff, addNearCopies } from './commands/overlap.ts';
import { addOwners } from './commands/owners.ts';
import { addPredict } from './commands/predict.ts';
import { addRemove } from './commands/remove.ts';
import { addRepeat } from './commands/repeat.ts';
import { addSearch } from './commands/search.ts';
import { addReview } from './commands/review.ts';
import { addSearches } from './commands/searches.ts';
import { addShow } from './commands/show.ts';
import { addReread, addTakeOut } from './commands/sources.ts';
import { addSteer } from './commands/steer.ts';
import { addSuggest } from './commands/suggest.ts';
import { addRenameTag, addTag } from './commands/tag.ts';
import { addLandscape } from './commands/landscape.ts';
import { addDomains } from './commands/domains.ts';
import { addTrain } from './commands/train.ts';
import { addUndoAndRedo } from './commands/undo.ts';
import { addConflicts, addReviewer } from './commands/work.ts';
import { refuseRepeatedOrBlankFlags } from './options.ts';
import { pointAt, printable } from './output.ts';
import { addSetAside } from './commands/set-aside.ts';
import { describeProblem } from './problems.ts';
import { addTimeZone } from './commands/time-zone.ts';

/** In the order of the help page. A few of these add several commands, and stand under the first. */
const COMMANDS: Record<string, (program: Command) => void> = {
  analyze: addAnalyze,
  import: addImport,
  ocr: addOcr,
  cluster: addCluster,
  steer: addSteer,
  analysis: addAnalysis,
  names: addNames,
  merges: addPeopleCommands,
  owners: addOwners,
  domains: addDomains,
  landscape: addLandscape,
  suggest: addSuggest,
  claims: addClaims,
  train: addTrain,
  predict: addPredict,
  review: addReview,
  evaluate: addEvaluate,
  export: addExport,
  search: addSearch,
  searches: addSearches,
  facets: addFacets,
  show: addShow,
  'near-copies': addNearCopies,
  diff: addDiff,
  tag: addTag,
  'rename-tag': addRenameTag,
  note: addNote,
  finding: addFinding,
  chronology: addChronology,
  reviewer: addReviewer,
  conflicts: addConflicts,
  undo: addUndoAndRedo,
  'set-aside': addSetAside,
  'time-zone': addTimeZone,
  info: addInfo,
  reread: addReread,
  'take-out': addTakeOut,
  remove: addRemove,
  repeat: addRepeat,
  'import-factors': addImportFactors,
  doctor: addDoctor,
  open: addOpen,
};

/** Working out every command's flags would take a quarter of the time that a start takes. */
function createProgram(wanted = ''): Command {
  const program = new Command('skein')
    .description('Finds the subjects of a mail or patent corpus from its text and its links, offline.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  for (const add of Object.hasOwn(COMMANDS, wanted) ? [COMMANDS[wanted]] : Object.values(COMMANDS))
    add(program);
  for (const command of program.commands)
    refuseRepeatedOrBlankFlags(command.option('--json', 'Print the result as one JSON value.'));
  return program;
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof CommanderError)) return toFailure(error);
  const problem =
    error.code === 'commander.help' ? 'a command is needed' : error.message.replace(/^error: |\.$/g, '');
  return { code: 'usage', message: `${problem.replaceAll('\n', ' ')}; see skein --help.` };
}

/** Runs the command in `argv`, which starts after the program's name, and sets the exit code. */
export async function main(argv: string[]): Promise<void> {
  // A reader such as `head` may stop listening.
  process.stdout.on('error', () => process.exit());
  try {
    await createProgram(argv[0]).parseAsync(argv, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = failureOf(error);
    const message = describeProblem(failure);
    if (process.env.SKEIN_DEBUG) console.error(error);
    if (error instanceof QueryError) process.stderr.write(`${pointAt(error.query, error.place)}\n`);
    process.stderr.write(`skein: ${printable(message)}\n`);
    if (argv.includes('--json'))
      process.stdout.write(
        `${JSON.stringify({ error: { code: failure.code, message, ...failure.details } })}\n`,
      );
    process.exitCode = failure.code === 'usage' ? 2 : 1;
  }
}

// An await here would make the bundler cut the program into pieces.
if (import.meta.main) void main(process.argv.slice(2));
