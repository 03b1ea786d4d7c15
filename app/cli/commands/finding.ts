import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Finding } from '../../protocol/findings.ts';
import { formatFindingDate, warningOf } from '../../wording/findings.ts';
import { formatCount } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags } from '../options.ts';
import { print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';
import { findAttachment } from './show.ts';

type FindingFlags = Flags &
  Partial<Record<'id' | 'passage' | 'attachment' | 'note' | 'date' | 'edit' | 'delete', string>>;

function toJson(finding: Finding): object {
  const { id, key, sender, title, passage, note, setAside, by, at } = finding;
  return {
    ...{ id, date: finding.date?.iso ?? null, passage, note },
    ...{ document: key, from: sender, documentDate: finding.documentDate?.iso ?? null, title },
    ...{ attachment: finding.attachment?.name ?? null, stands: finding.place !== null, setAside, by, at },
    quoted: finding.isQuoted,
  };
}

function describeFinding(finding: Finding): string {
  const { id, date, passage, note, key, sender, attachment, setAside } = finding;
  return [
    `${id}  ${formatFindingDate(date)}${setAside ? '  [set aside]' : ''}`,
    note,
    `“${passage}”`,
    [key, sender, attachment?.name].filter(Boolean).join('  '),
    warningOf(finding),
  ]
    .filter(Boolean)
    .map((line) => line.replace(/\s*[\n\f]\s*/g, ' '))
    .join('\n  ');
}

async function act(project: ProjectService, flags: FindingFlags): Promise<[verb: string, Finding]> {
  const { id, passage, attachment, edit, delete: deleted } = flags;
  const note = flags.note ?? (flags.clearNote ? '' : undefined);
  const date = flags.date ?? (flags.clearDate ? '' : undefined);
  const [isNew, isChange] = [(id ?? passage ?? attachment) !== undefined, (note ?? date) !== undefined];
  if (deleted !== undefined && edit === undefined && !isNew && !isChange)
    return ['Deleted', await project.call('edit.deleteFinding', { id: deleted })];
  if (edit !== undefined && deleted === undefined && !isNew && isChange)
    return ['Changed', await project.call('edit.changeFinding', { id: edit, note, date })];
  if (id === undefined || passage === undefined || (edit ?? deleted) !== undefined)
    throw new SkeinError(
      'usage',
      'Give --id and --passage, or --edit with a note or a date, or --delete alone.',
    );
  const [document] = await project.call('documents.withIds', { ids: [id] });
  const { files } = await project.call('documents.get', { id: document });
  const part = attachment === undefined ? undefined : files[findAttachment(files, attachment)].id;
  return ['Added', await project.call('edit.addFinding', { document, passage, part, note, date })];
}

export function addFinding(program: Command): void {
  program
    .command('finding')
    .description('Mark a passage of a document with a note and a date, or change or delete such a finding.')
    .argument('<project>')
    .option('--id <id>', 'The document, as search and exports give it.')
    .option('--passage <text>', 'Words that stand in it, or in one of its attachments.')
    .option('--attachment <name>', 'Look only in the attachment with this name or number.')
    .option('--note <text>', 'What the passage shows.')
    .option('--date <date>', 'Of the event: a year, a month, a day or a time. Default: the document’s.')
    .option('--edit <finding>', 'Change the note or the date of the finding with this id.')
    .option('--clear-note', 'With --edit, take the note away.')
    .option('--clear-date', 'With --edit, go back to the document’s date.')
    .option('--delete <finding>', 'Delete the finding with this id.')
    .action(async (path: string, flags: FindingFlags) => {
      const [verb, finding] = await withProject(path, (project) => act(project, flags));
      print(flags, toJson(finding), () => `${verb} ${describeFinding(finding)}`);
    });
}

export function addChronology(program: Command): void {
  const command = program
    .command('chronology')
    .description('List the findings in order of time.')
    .argument('<project>');
  addFlags(command, selectionFlags).action(async (path: string, flags: Flags) => {
    const { timeZone, findings } = await withProject(path, async (project) => ({
      timeZone: (await project.call('project.overview', {})).timeZone,
      findings: await project.call('findings.list', { filter: await readFilter(project, flags) }),
    }));
    print(flags, { timeZone, findings: findings.map(toJson) }, () =>
      [
        ...findings.map(describeFinding),
        `${formatCount(findings.length, 'finding')}, with times in ${timeZone}.`,
      ].join('\n\n'),
    );
  });
}
