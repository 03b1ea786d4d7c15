import { hash } from 'node:crypto';
import {
  type Chronology,
  type ChronologyEntry,
  describeLeftOut,
} from '../../export/chronology/chronology.ts';
import { type Table, withColumn } from '../../export/tables/table.ts';
import { readOriginal } from '../../store/attachments/originals.ts';
import { listAttachments } from '../../store/attachments/views.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { readFindings } from '../../store/findings/findings.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { Project } from '../../store/project.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { formatFindingDate, warningOf } from '../../wording/findings.ts';
import { formatTimestamp } from '../../wording/time-zone.ts';
import type { JobContext } from '../context.ts';
import { findingsOn } from '../findings/chronology.ts';
import { isOwnFile } from '../findings/passages.ts';
import { findDocuments } from '../search/selection.ts';
import type { Exporting } from './scope.ts';

function hashOfDocument(project: Project, document: number): Pick<ChronologyEntry, 'sha256' | 'hashOf'> {
  const { key, text } = documentReader(project, {})(document);
  const original = readOriginal(project, document);
  const sha256 = original
    ? hash('sha256', original.bytes)
    : listAttachments(project, document).find((file) => isOwnFile(key, file.sha256))?.sha256;
  return sha256 ? { sha256, hashOf: 'original' } : { sha256: hash('sha256', text), hashOf: 'text' };
}

export function chronologyOf(
  { task }: JobContext,
  { project, filter, gate, setAside }: Exporting,
  title = 'Chronology',
): Chronology {
  const findings = findingsOn(project, findDocuments(project, filter));
  const cited = findings.map((finding) => ({ ...finding, ...hashOfDocument(project, finding.document) }));
  const entries = [...gate.records(cited, ({ document }) => [{ document }])];
  const [all, aside] = [readFindings(project), new Set(setAside)];
  const onSetAside = all.filter(({ document }) => aside.has(document)).length;
  const leftOut = { setAside: onSetAside, outside: all.length - entries.length - onSetAside };
  if (all.length === 0) task.warn('The project has no findings, so the chronology is empty.');
  else if (entries.length < all.length) task.warn(describeLeftOut(leftOut));
  const timeZone = readTimeZone(project);
  return {
    title: gate.heading(title),
    entries,
    timeZone,
    made: formatTimestamp(new Date().toISOString(), timeZone).slice(0, 10),
    leftOut,
    unfinished: hasUnfinishedImport(project),
  };
}

export function chronologyTable({ gate }: Exporting, { entries, timeZone, leftOut }: Chronology): Table {
  const table = gate.table('chronology', entries, {
    finding: ({ id }) => id,
    date: ({ date }) => date?.iso ?? null,
    local_date: ({ date }) => date && formatFindingDate(date),
    time_zone: () => timeZone,
    note: ({ note }) => note,
    passage: ({ passage }) => passage,
    document: ({ key }) => key,
    from: ({ sender }) => sender,
    document_date: ({ documentDate }) => documentDate?.iso ?? null,
    document_local_date: ({ documentDate }) => documentDate && formatFindingDate(documentDate),
    title: ({ title }) => title,
    sha256: ({ sha256 }) => sha256,
    sha256_of: ({ hashOf }) => hashOf,
    attachment: ({ attachment }) => attachment?.name ?? null,
    attachment_sha256: ({ attachment }) => attachment?.sha256 ?? null,
    set_aside: ({ setAside }) => (setAside ? 'yes' : 'no'),
    warning: (entry) => warningOf(entry) || null,
    made_by: ({ by }) => by,
    made_at: ({ at }) => at,
  });
  const notice = describeLeftOut(leftOut);
  return notice ? withColumn(table, 'left_out', notice) : table;
}
