import { Readable } from 'node:stream';
import { messageOf, SkeinError, toFailure } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { Task } from '../../protocol/progress.ts';
import type { Entry } from '../../protocol/records.ts';
import type { Reader, Source } from '../sources/source.ts';
import { readDocuments } from '../tables/documents.ts';
import { readLinks } from '../tables/edges.ts';
import type { Row } from '../tables/grid.ts';
import { delimitedTable } from '../tables/open.ts';
import { notice } from '../tables/table.ts';
import { headText } from '../tables/text.ts';
import { PatentJoin } from './patentsview-join.ts';
import { identify, type PatentsViewTable } from './patentsview-tables.ts';
import { withGapNotices } from './record.ts';

/** A pass over the whole office yields nothing for minutes, and must still show progress and be cancelled. */
function reporting(found: PatentsViewTable, task: Task): PatentsViewTable {
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of found.table.rows()) {
      await task.step({ stage: `Reading PatentsView's ${found.part}` });
      yield batch;
    }
  }
  return { ...found, table: { ...found.table, rows } };
}

/** A table that breaks off, such as a download that was cut short, does not cost the join the others. */
async function* guarded(
  { table }: PatentsViewTable,
  entries: () => AsyncIterable<Entry>,
): AsyncGenerator<Entry, void> {
  try {
    yield* entries();
  } catch (error) {
    if (error instanceof SkeinError && error.code === 'cancelled') throw error;
    yield {
      type: 'failed',
      origin: { source: table.source.path, position: 'rest of the file' },
      reason: messageOf(error),
      settings: toFailure(error).settings,
    };
  }
}

/** Without the table of patents, abstracts are documents, and citations may join those of the project. */
async function* readAlone(detail: PatentsViewTable, request: ImportRequest): AsyncGenerator<Entry, void> {
  const { table, part, mapping } = detail;
  if (part === 'citations')
    return yield* readLinks(table, { source: mapping.patent, target: mapping.cited }, request);
  if (part === 'abstracts') return yield* readDocuments(table, request);
  const reason = `This is PatentsView's table of ${part}; import it together with ${detail.isPregrant ? 'pg_published_application' : 'g_patent'}.tsv.`;
  yield { type: 'failed', origin: { source: table.source.path, position: 'whole file' }, reason };
}

async function* readJoined(tables: PatentsViewTable[], request: ImportRequest): AsyncGenerator<Entry, void> {
  const join = new PatentJoin(request);
  const { patents = [], classes = [] } = Object.groupBy(tables, ({ part }) => part);
  if (request.cpc.length > 0) {
    for (const { table, isPregrant } of patents) {
      if (!classes.some((other) => other.isPregrant === isPregrant))
        yield notice(table, `To choose by class, import ${isPregrant ? 'pg' : 'g'}_cpc_current.tsv as well.`);
    }
    // A fault in such a table is reported when it is read again for its details.
    for (const table of classes) await join.selectClasses(table).catch(() => undefined);
  }
  for (const table of patents) yield* guarded(table, () => join.addPatents(table));
  for (const table of tables) yield* guarded(table, () => join.addDetails(table));
  yield* join.documents();
}

/** Gathers PatentsView's tables as they come, in any order, and reads them all at the end. */
export function createPatentsViewReader(request: ImportRequest, task?: Task): Reader {
  const tables: PatentsViewTable[] = [];
  const open = (source: Source): PatentsViewTable | undefined => {
    const isCandidate = /patent_(?:id|number)|pgpub.?id|num_claims|claim_text/i.test(
      headText(source, request.encoding).slice(0, 4096),
    );
    const table = isCandidate ? delimitedTable(source, request) : undefined;
    return table && identify(table);
  };
  return {
    recognise(source) {
      const part = open(source)?.part;
      return part && `PatentsView ${part}`;
    },
    read(source) {
      const found = open(source);
      if (found) tables.push(task ? reporting(found, task) : found);
      return Readable.from([]);
    },
    async *finish() {
      const main = tables.find(({ part }) => part === 'patents');
      if (main) yield* withGapNotices(readJoined(tables, request), main.table.source, request);
      else for (const table of tables) yield* guarded(table, () => readAlone(table, request));
    },
  };
}
