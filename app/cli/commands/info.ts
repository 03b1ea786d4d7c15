import type { Command } from 'commander';
import type { NewDocuments, Run } from '../../protocol/clusters.ts';
import type { LedgerSummary } from '../../protocol/ledger.ts';
import { describeMarks } from '../../wording/importing.ts';
import type { Overview } from '../../protocol/overview.ts';
import type { SetAsideRule } from '../../protocol/set-aside.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { describeUnread } from '../../wording/unread.ts';
import { withAnalysis } from '../analyses.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { describeAnalyses, listAnalyses, type ListedAnalysis } from './analysis.ts';
import { describeTally } from './import.ts';
import { describeRules } from './set-aside.ts';
import { formatTimestamp } from '../../wording/time-zone.ts';
import { describeNew } from '../../wording/placing.ts';

type Info = Overview & {
  ledger: LedgerSummary;
  runs: Run[];
  /** In the current run. */
  new: NewDocuments | null;
  rules: SetAsideRule[];
  analyses: ListedAnalysis[];
};

function describeInfo({
  path,
  documents,
  people,
  labelled,
  localEarliest,
  localLatest,
  timeZone,
  ledger,
  runs,
  new: added,
  setAside,
  rules,
  analyses,
}: Info): string {
  const period =
    localEarliest === null
      ? ''
      : `, from ${formatDay(localEarliest)} to ${formatDay(localLatest)} (${timeZone})`;
  const inputs = ledger.inputs.map((tally) => [
    tally.found,
    tally.kept,
    tally.duplicates,
    tally.excluded,
    tally.failed,
    tally.input,
  ]);
  const skipped = ledger.inputs.reduce((sum, { skippedFiles }) => sum + skippedFiles, 0);
  return [
    `${path}\n${formatCount(documents, 'document')}${period}.${setAside > 0 ? ` Set aside: ${formatCount(setAside)} of them.` : ''} People: ${formatCount(people)}. Labelled: ${formatCount(labelled)}.`,
    `${describeTally(ledger)}\n${formatTable(['Found', 'Kept', 'Duplicates', 'Excluded', 'Failed', 'Input'], inputs)}`,
    skipped > 0 && `Skipped, as holding no records: ${formatCount(skipped, 'file')}.`,
    ledger.attachments.total > 0 && describeUnread(ledger.attachments),
    ledger.marks.length > 0 && describeMarks(ledger.marks),
    ledger.documentsWithLabelConflicts > 0 &&
      `Imports met conflicting labels for ${formatCount(ledger.documentsWithLabelConflicts, 'document')}; see “skein export --what label-conflicts”.`,
    rules.length > 0 && describeRules(rules),
    analyses.length > 1 && describeAnalyses(analyses),
    runs.length > 0 &&
      formatTable(
        ['Run', `Made (${timeZone})`, 'What'],
        runs.map(({ id, at, description }) => [id, formatTimestamp(at, timeZone), description]),
      ),
    added && describeNew(added),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function addInfo(program: Command): void {
  program
    .command('info')
    .description('Show what a project holds: its documents, ledger, analyses and runs.')
    .argument('<project>')
    .option('--analysis <name>', 'List the runs of this analysis and not of the whole project.')
    .action(async (path: string, flags: Flags) => {
      const info = await withAnalysis(path, flags, async (project) => ({
        ...(await project.call('project.overview', {})),
        rules: await project.call('setAside.rules', {}),
        ledger: await project.call('ledger.summary', {}),
        runs: await project.call('runs.list', {}),
        new: (await project.call('runs.get', {}))?.new ?? null,
        analyses: await listAnalyses(project),
      }));
      print(flags, info, describeInfo);
    });
}
