import { withColumn } from '../../export/tables/table.ts';
import { reportRequest } from '../../protocol/exporting.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { HitCounts, HitReport } from '../../protocol/searches.ts';
import { describeHitScope, nameOfTotal, noteOnTerm } from '../../wording/hit-report.ts';
import { describeUnread } from '../../wording/unread.ts';
import type { JobContext } from '../context.ts';
import { openExport } from '../exporting/gate.ts';
import { tableWriter } from '../exporting/table-file.ts';
import { VERSION } from '../version.ts';

interface Row extends Partial<HitCounts> {
  query: string;
  note: string;
  line?: number;
  reading?: string;
}

function factsOf({ scope }: HitReport): [fact: string, value: string | number][] {
  return [
    ['Scope', scope.description],
    ['Documents searched', scope.documents],
    ['Set aside, and not searched', scope.setAside],
    ['Attachments not read', scope.attachments.notRead],
    ['Attachments', describeUnread(scope.attachments)],
    ['documents', 'Those that the term finds. A message and its attachments are one document.'],
    ['unique', 'Those that no other term finds. A repeated term is not another term.'],
    ['withThreads', 'Its documents with the rest of their threads or patent families, within the scope.'],
    ['Total', 'Each document that any term finds, counted once.'],
    ['Counted at', new Date().toISOString()],
    ['Counted by', `Skein ${VERSION}`],
  ];
}

/** Refuses a file that could not be written, and returns what writes it. It holds nothing of any document. */
export async function hitReportWriter(
  context: JobContext,
  filter: Filter,
  out: string,
): Promise<(report: HitReport) => Promise<void>> {
  const write = await tableWriter(context, out);
  const { gate } = await openExport(context.project, reportRequest.parse({ filter }));
  return (report) => {
    const { terms, total, scope } = report;
    const rows: Row[] = [
      ...terms.map((term) => ({ ...term, note: noteOnTerm(term) })),
      { ...total, query: nameOfTotal(report), note: describeHitScope(scope) },
    ];
    const hits = gate.table(
      'hits',
      gate.records(rows, () => []),
      {
        query: ({ query }) => query,
        documents: ({ documents }) => documents ?? null,
        unique: ({ unique }) => unique ?? null,
        withThreads: ({ withThreads }) => withThreads ?? null,
        line: ({ line }) => line ?? null,
        reading: ({ reading }) => reading ?? null,
        note: ({ note }) => note,
      },
    );
    if (!/\.xlsx$/i.test(out))
      return write([withColumn(hits, 'attachmentsNotRead', scope.attachments.notRead)]);
    const facts = gate.records(factsOf(report), () => []);
    return write([
      hits,
      gate.table('scope', facts, { about_the_search: ([fact]) => fact, value: ([, value]) => value }),
    ]);
  };
}
