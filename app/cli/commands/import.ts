import type { Command } from 'commander';
import { areWorkFiles } from '../../project/work/jobs.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { importRequest } from '../../protocol/importing.ts';
import { describeLabelConflict } from '../../wording/importing.ts';
import type { ImportResult, LabelConflict, LinkTally, Tally } from '../../protocol/ledger.ts';
import { describeMarks } from '../../wording/importing.ts';
import { formatCount } from '../../wording/format.ts';
import { describeUnread } from '../../wording/unread.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { addTableFlag } from '../table-flags.ts';
import { describeProblem } from '../problems.ts';
import { expandWildcards } from '../wildcards.ts';
import { importWork } from './work.ts';
import { describePlacement } from '../../wording/placing.ts';

const CONFLICTS_SHOWN = 50;

export function describeTally({
  found,
  kept,
  duplicates,
  excluded,
  failed,
  links,
  outsideLinks,
}: Tally & LinkTally): string {
  const outcomes = [
    `${formatCount(kept)} kept`,
    formatCount(duplicates, 'duplicate'),
    `${formatCount(excluded)} excluded`,
    `${formatCount(failed)} failed`,
  ];
  const records = `Found ${formatCount(found, 'record')}: ${outcomes.join(', ')}.`;
  if (links + outsideLinks === 0) return records;
  return `${records}\n${formatCount(links, 'link')} inside the corpus, and ${formatCount(outsideLinks)} leading outside it.`;
}

function describeConflicts(conflicts: LabelConflict[]): string[] {
  if (conflicts.length === 0) return [];
  const lines = conflicts
    .slice(0, CONFLICTS_SHOWN)
    .map(
      (conflict) =>
        `  ${conflict.source}, ${conflict.position}, id ${conflict.key}: ${describeLabelConflict(conflict)}`,
    );
  const more = conflicts.length - lines.length;
  return [
    `${formatCount(conflicts.length, 'label conflict')}:`,
    ...lines,
    ...(more > 0
      ? [`  and ${formatCount(more)} more; “skein export --what label-conflicts” lists them all.`]
      : []),
  ];
}

export function describeImport(result: ImportResult): string {
  const skipped = [...Map.groupBy(result.skippedFiles, ({ reason }) => reason)].map(([reason, files]) => {
    const others = files.length > 1 ? ` and ${formatCount(files.length - 1, 'other file')}` : '';
    return `Skipped ${files[0].path}${others}: ${describeProblem({ message: reason, settings: files[0].settings })}`;
  });
  const marks = result.marks.length > 0 ? [describeMarks(result.marks)] : [];
  const placed = result.placement && describePlacement(result.placement);
  return [
    describeTally(result),
    ...(placed ? [`${formatCount(result.kept)} added; ${placed}.`] : []),
    ...(result.corrected > 0
      ? [`Corrected ${formatCount(result.corrected, 'earlier document')} in place.`]
      : []),
    ...(result.attachments.total > 0 ? [describeUnread(result.attachments)] : []),
    ...marks,
    ...skipped,
    ...describeConflicts(result.labelConflicts),
  ].join('\n');
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('Create a project, or add to one.')
    .argument('<project>')
    .argument('[inputs...]', 'Files and folders of mail, patents or documents; or a reviewer’s work file.');
  addTableFlag(addFlags(command, importRequest, ['inputs'])).action(
    async (path: string, named: string[], flags: Flags) => {
      const inputs = expandWildcards(named);
      if (await areWorkFiles(inputs)) {
        if (
          Object.keys(flags).some((flag) => flag !== 'json' && command.getOptionValueSource(flag) === 'cli')
        )
          throw new SkeinError(
            'usage',
            'A work file is merged whole, and takes none of the flags for sources.',
          );
        await importWork(path, inputs, flags);
        return;
      }
      const request = readRequest(importRequest, { ...flags, inputs });
      const result = await withProject(path, (project) => launch(project, 'import', request), {
        create: true,
      });
      print(flags, result, describeImport);
    },
  );
}
