// Which documents stay out of a load file, and the log that lists them.

import type { Cleared } from '../../export/gate.ts';
import { formatParties } from '../../export/load-files/dat.ts';
import type { Table } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { WITHHOLDING_TAGS } from '../../protocol/load-files.ts';
import { listAttachedMessages, listCarriedFiles } from '../../store/attachments/attached-messages.ts';
import { readParties } from '../../store/documents/documents.ts';
import { inOrderOfProduction, readCustody } from '../../store/load-files/load-files.ts';
import type { Project } from '../../store/project.ts';
import { documentsWithTag, listTags } from '../../store/tags/tags.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { dateOf, eachDocument, type Exporting } from '../exporting/scope.ts';

export interface Withholding {
  tags: string[];
  /** The tagged message that it is attached to, where it has no such tag itself. */
  carrier?: number;
}

/** By document, in the whole project: what is not chosen may still be quoted by what is. */
export type Withheld = Map<number, Withholding>;

const folded = (tag: string): string => tag.normalize().replace(/\s+/g, ' ').trim().toLowerCase();

/** The messages attached to a document, at any depth. */
export function messagesInside(project: Project, document: number): number[] {
  return listAttachedMessages(project, document).flatMap(({ holds }) =>
    holds.flatMap((inner) => inner.document ?? []),
  );
}

export function findWithheld(project: Project, asked: string[]): Withheld {
  const known = listTags(project).map(({ tag }) => tag);
  const misspelt = asked.find((name) => !known.map(folded).includes(folded(name)));
  if (misspelt !== undefined && !WITHHOLDING_TAGS.includes(folded(misspelt)))
    throw new SkeinError('input', `The project has no tag “${misspelt}” to withhold by.`, {
      settings: [{ name: 'withhold' }],
    });
  const names = [...WITHHOLDING_TAGS, ...asked.map(folded)];
  const withheld: Withheld = new Map();
  for (const tag of known.filter((name) => names.includes(folded(name))))
    for (const document of documentsWithTag(project, tag))
      withheld.set(document, { tags: [...(withheld.get(document)?.tags ?? []), tag] });
  for (const [carrier, { tags }] of [...withheld])
    for (const inner of messagesInside(project, carrier))
      if (!withheld.has(inner)) withheld.set(inner, { tags, carrier });
  return withheld;
}

/** For an export that is no load file, and so withholds nothing. */
export function warnOfWithheld({ task }: JobContext, { project, gate }: Exporting): void {
  const { length } = [...findWithheld(project, []).keys()].filter((document) => gate.covers({ document }));
  if (length > 0)
    task.warn(
      `This file holds ${formatCount(length, 'document')} tagged as withheld or privileged. Only a load file keeps them out.`,
    );
}

/** Of the chosen documents. It says what each is, and nothing of what it says. */
export function privilegeLog(
  { project, gate }: Exporting,
  withheld: Withheld,
): { table: Cleared<Table>; rows: number } {
  const ids = inOrderOfProduction(project, withheld.keys()).filter((document) => gate.covers({ document }));
  const numbers = new Map(ids.map((id, at) => [id, at + 1]));
  const records = gate.records(eachDocument(project, {}, Int32Array.from(ids)), ({ id }) => [
    { document: id },
  ]);
  const table = gate.table('privilege log', records, {
    entry: ({ id }) => numbers.get(id) ?? null,
    date: dateOf,
    from: ({ id }) => formatParties(readParties(project, id), 'from', 'author', 'inventor', 'applicant'),
    to: ({ id }) => formatParties(readParties(project, id), 'to'),
    cc: ({ id }) => formatParties(readParties(project, id), 'cc'),
    bcc: ({ id }) => formatParties(readParties(project, id), 'bcc'),
    subject: ({ title }) => title,
    basis: ({ id }) => withheld.get(id)?.tags.join('; ') ?? '',
    custodians: ({ id }) => readCustody(project, id).custodians.join('; '),
    attachments: ({ id, mail }) => (mail ? listCarriedFiles(project, id).length : 0),
    attached_to_entry: ({ id }) => numbers.get(withheld.get(id)?.carrier ?? 0) ?? null,
  });
  return { table, rows: ids.length };
}
