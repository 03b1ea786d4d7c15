import { posix } from 'node:path';
import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import type { Attachment } from '../../protocol/attachment-views.ts';
import type { DocumentView } from '../../protocol/documents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { describeFacts, factsAsJson } from '../patent-facts.ts';
import { describeFamily, describeOrigin } from '../../wording/families.ts';

type Listed = Omit<Attachment, 'id' | 'file' | 'message'> & { number: number };

function toListed(attachment: Attachment, at: number): Listed {
  const { name, type, bytes, sha256, outcome, reason, characters } = attachment;
  return { number: at + 1, name, type, bytes, sha256, outcome, reason, characters };
}

/** By its number in the list, or by its name. */
export function findAttachment(files: Attachment[], typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= files.length) return Number(typed) - 1;
  const named = (nameOf: (file: Attachment) => string): number[] =>
    files.flatMap((file, at) => (nameOf(file).normalize() === typed.normalize() ? at : []));
  const byPath = named(({ name }) => name);
  const found = byPath.length > 0 ? byPath : named(({ name }) => posix.basename(name));
  if (found.length === 1) return found[0];
  throw new SkeinError(
    'input',
    found.length > 1
      ? `Several attachments are called “${typed}”; give the number of one: ${found.map((at) => at + 1).join(', ')}.`
      : `The document has no attachment “${typed}”; it has ${formatCount(files.length, 'attachment')}.`,
  );
}

async function showAttachment(
  project: ProjectService,
  { files }: DocumentView,
  typed: string,
  flags: Flags,
): Promise<void> {
  const at = findAttachment(files, typed);
  const listed = toListed(files[at], at);
  const { text } = await project.call('attachments.text', { attachment: files[at].id });
  // Printing nothing would pass for an empty file.
  if (listed.outcome !== 'read' && text.trim() === '')
    throw new SkeinError(
      'input',
      `“${listed.name}” was not read (${listed.outcome}). ${listed.reason}`.trim(),
    );
  print(flags, { ...listed, text }, () => text.replaceAll('\f', '\n\n').trimEnd());
}

function showDocument(
  {
    key,
    date,
    localDate,
    byline,
    title,
    text,
    claims,
    description,
    patent,
    files,
    family,
    isNew,
  }: DocumentView,
  members: string[],
  flags: Flags,
): void {
  const attachments = files.map(toListed);
  const table = formatTable(
    ['Number', 'Attachment', 'Type', 'Bytes', 'Outcome', 'Reason'],
    attachments.map(({ number, name, type, bytes, outcome, reason }) => [
      number,
      name,
      type,
      bytes ?? '',
      outcome,
      reason,
    ]),
  );
  const heading = `${[key, formatDay(localDate), byline, isNew && '(new)'].filter(Boolean).join('  ')}\n${title}`;
  const day = date === null ? '' : new Date(date).toISOString();
  print(
    flags,
    {
      id: key,
      date: day,
      from: byline,
      title,
      text,
      claims,
      ...(patent && { description }),
      ...factsAsJson(patent),
      attachments,
      ...(isNew && { is_new: true }),
      ...(family && { family: { members, inferred: family.inferred } }),
    },
    () =>
      [
        heading,
        describeFacts(patent),
        family && `${describeFamily(family)}: ${members.join(', ')}. ${describeOrigin(family)}.`,
        text.trim(),
        claims.trim(),
        description.trim(),
        attachments.length > 0 && table,
      ]
        .filter(Boolean)
        .join('\n\n'),
  );
}

export function addShow(program: Command): void {
  program
    .command('show')
    .description('Print a document and list its attachments, or print the text of one.')
    .argument('<project>')
    .argument('<id>', 'As search and exports give it.')
    .option(
      '--attachment <name>',
      'Print the text of this attachment, by its name or its number in the list.',
    )
    .action(async (path: string, key: string, flags: Flags & { attachment?: string }) => {
      await withProject(path, async (project) => {
        const [id] = await project.call('documents.withIds', { ids: [key] });
        const document = await project.call('documents.get', { id });
        const members = await project.call('documents.rows', {
          ids: (document.family && document.group?.documents) ?? [],
        });
        if (flags.attachment === undefined)
          showDocument(
            document,
            members.map((row) => row.key),
            flags,
          );
        else await showAttachment(project, document, flags.attachment, flags);
        return {};
      });
    });
}
