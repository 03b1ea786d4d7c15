import { resolve } from 'node:path';
import { isSameFile } from '../../project/exporting/own-files.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { HitReport } from '../../protocol/searches.ts';
import { describeHitScope, nameOfTotal, noteOnTerm } from '../../wording/hit-report.ts';
import { describeUnread } from '../../wording/unread.ts';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { watchInTerminal } from '../progress.ts';
import { readFilter } from '../selecting.ts';
import { predictNewer } from './predict.ts';

const SHOWN_CHARACTERS = 80;

function toJson({ terms }: HitReport): object[] {
  return terms.map((term) => {
    const { query, line } = term;
    return 'error' in term
      ? { query, documents: null, unique: null, withThreads: null, line, error: term.error }
      : { query, documents: term.documents, unique: term.unique, withThreads: term.withThreads };
  });
}

function describeReport(report: HitReport): string {
  const { terms, total, scope } = report;
  const rows = terms.map((term) => {
    const counts = 'error' in term ? ['-', '-', '-'] : [term.documents, term.unique, term.withThreads];
    const isLong = term.query.length > SHOWN_CHARACTERS;
    return [
      term.line,
      ...counts,
      isLong ? `${term.query.slice(0, SHOWN_CHARACTERS).toWellFormed()}…` : term.query,
    ];
  });
  return [
    formatTable(
      ['Line', 'Documents', 'Unique', 'With threads', 'Term'],
      [...rows, ['', total.documents, total.unique, total.withThreads, nameOfTotal(report)]],
    ),
    '',
    describeHitScope(scope),
    ...(scope.attachments.total > 0 ? [describeUnread(scope.attachments)] : []),
  ].join('\n');
}

/** `search --terms`. The query and the other flags choose the documents that are searched. */
export async function searchTerms(
  path: string,
  textFile: string,
  flags: Flags & { out?: string },
): Promise<void> {
  const { out } = flags;
  if (out !== undefined && isSameFile(out, textFile))
    throw new SkeinError('usage', '--out would write over the list of terms; name another file.');
  const { report } = await withProject(path, async (project) => {
    const terms = await launch(project, 'readTerms', { textFile });
    const filter = await readFilter(project, flags);
    if (/\bprediction:/i.test(terms) && (await project.call('models.get', {}))) await predictNewer(project);
    return { report: await launch(project, 'hitReport', { terms, filter, out }) };
  });
  const terminal = watchInTerminal();
  for (const note of report.terms.map(noteOnTerm).filter(Boolean)) terminal.onWarning?.(note);
  print(
    flags,
    toJson(report),
    () => describeReport(report) + (out === undefined ? '' : `\nWrote ${resolve(out)}`),
  );
}
