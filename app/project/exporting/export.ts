import { extname, resolve } from 'node:path';
import { chronologyAsHtml } from '../../export/chronology/html.ts';
import { KEYWORDS_SHOWN } from '../../export/report/clusters.ts';
import { toGexf, toGraphml } from '../../export/graph.ts';
import { checkNewFolder } from '../../export/load-files/folder.ts';
import { checkWritable, type Chunks, writeWhole } from '../../export/output.ts';
import { chartTable, stackTables } from '../../export/tables/landscape.ts';
import { type Table, withColumn } from '../../export/tables/table.ts';
import { toDelimited, toJsonArray, toJsonLines, toJsonObject } from '../../export/tables/text.ts';
import { signPng } from '../../export/sign-png.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  type ExportFormat,
  type ExportRequest,
  type ExportResult,
  EXPORTS,
  NEVER_FOLDED,
} from '../../protocol/exporting.ts';
import { landscapeChart } from '../../protocol/landscape.ts';
import { conditionsOf } from '../../requests/filter.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { JobContext } from '../context.ts';
import { exportLoadFile } from '../load-files/export.ts';
import { warnOfWithheld } from '../load-files/withholding.ts';
import { warnOfHiddenPredictions } from '../prediction/hidden.ts';
import { chronologyOf, chronologyTable } from './chronology.ts';
import { workOf } from '../work/export.ts';
import { exportedClusters } from './clusters.ts';
import { openExport } from './gate.ts';
import { graphOf } from './graph.ts';
import { exportedLandscape } from './landscape.ts';
import { mailOf } from './mail.ts';
import { pictureOfMap } from './map.ts';
import { matrixOf } from './matrices.ts';
import { refuseOwnFile } from './own-files.ts';
import { recordOf } from './record.ts';
import { renderReport } from './report.ts';
import { type Exporting, watched } from './scope.ts';
import { warnOfUnread } from './tables/attachments.ts';
import { allTables, TABLES } from './tables/tables.ts';

/** Pixels for each unit of the SVG: sharp in print. */
const PNG_SCALE = 2.5;

function isTakenExtension(out: string): boolean {
  const taken: string[] = ['skein', ...Object.values(EXPORTS).flatMap(({ formats }) => formats)];
  return taken.includes(extname(out).slice(1).toLowerCase());
}

/** Refuses what could never be written. Returns the format that the file's extension asks for. */
export function checkExport(request: ExportRequest): ExportFormat {
  const { what, out, omitText, pseudonyms, filter, prefix, start, withhold, allow } = request;
  const isFolder = what === 'load-file';
  const formats: readonly ExportFormat[] = EXPORTS[what].formats;
  // A work file is known by its content, so it may have any ending that promises nothing else.
  const needsNoEnding = isFolder || (what === 'work' && !isTakenExtension(out));
  const format = formats.find(
    (extension) =>
      needsNoEnding ||
      `.${extension}` ===
        extname(out)
          .toLowerCase()
          .replace(/^\.htm$/, '.html'),
  );
  if (!format) {
    throw new SkeinError(
      'usage',
      `To export ${what}, name a file that ends in ${formats.map((extension) => `.${extension}`).join(' or ')}.`,
    );
  }
  // Ignoring any of these would hand over what the analyst meant to keep back.
  const isDrawnUp = what === 'report' || what === 'map';
  if (omitText && !isDrawnUp)
    throw new SkeinError('usage', 'Only a report or a map can leave out quoted text.');
  if (
    pseudonyms &&
    !isDrawnUp &&
    !['attachments', 'ties', 'domains', 'custodians', 'landscape'].includes(what)
  )
    throw new SkeinError(
      'usage',
      'Only a report, a map, a landscape or a table of attachments, ties, domains or custodians can use pseudonyms.',
    );
  if (what === 'record' && conditionsOf(filter).length > 0)
    throw new SkeinError('usage', 'The record of a run covers all of its documents, and takes no filter.');
  if (filter.unit === 'family' && NEVER_FOLDED.includes(what))
    throw new SkeinError('usage', `An export of ${what} holds every publication, and cannot fold families.`);
  if (!isFolder && (prefix ?? start ?? withhold ?? allow) !== undefined)
    throw new SkeinError('usage', 'Only a load file is numbered, and withholds documents by their tags.');
  if (what !== 'landscape' && request.chart)
    throw new SkeinError('usage', 'Only a landscape has charts. A report takes sections.');
  (isFolder ? checkNewFolder : checkWritable)(resolve(out));
  return format;
}

export async function exportFile(context: JobContext, given: ExportRequest): Promise<ExportResult> {
  const { project } = context;
  const format = checkExport(given);
  const out = resolve(given.out);
  if (given.what !== 'load-file') await refuseOwnFile(project, out);
  warnOfHiddenPredictions(context, given);
  const exporting = await openExport(project, given);
  if (given.what === 'load-file')
    return {
      what: given.what,
      out,
      format,
      ...(await exportLoadFile(context, exporting, { ...given, out })),
    };
  const bytes = await writeWhole(
    out,
    await contentOf({ ...context, project: exporting.project }, exporting, given, format),
  );
  if (given.what === 'ledger' || given.what === 'tables') warnOfUnread(context, exporting);
  if (['mail', 'documents', 'tables'].includes(given.what)) warnOfWithheld(context, exporting);
  return { what: given.what, out, format, bytes, ...(given.pseudonyms && { hidden: exporting.gate.hidden }) };
}

async function contentOf(
  context: JobContext,
  exporting: Exporting,
  request: ExportRequest,
  format: ExportFormat,
): Promise<Chunks> {
  const { project, browser } = context;
  const { what } = request;
  if (what === 'load-file') throw new Error('A load file is a folder.');
  if (what === 'mail' || format === 'mbox') return mailOf(context, exporting, format === 'zip');
  switch (what) {
    case 'report': {
      const html = await renderReport(context, exporting, request);
      return [format === 'pdf' ? await browser.printPdf(html) : html];
    }
    case 'map': {
      const { svg, width, height } = await pictureOfMap(
        context,
        exporting,
        exportedClusters(exporting, KEYWORDS_SHOWN),
      );
      const size = { width: Math.round(width * PNG_SCALE), height: Math.round(height * PNG_SCALE) };
      return [format === 'png' ? signPng(await browser.renderPng(svg.source, size)) : svg.source];
    }
    case 'chronology': {
      const chronology = chronologyOf(context, exporting, request.title);
      if (format === 'pdf') return [await browser.printPdf(chronologyAsHtml(chronology))];
      if (format !== 'docx') return tablesAs(context, [chronologyTable(exporting, chronology)], format);
      const { chronologyAsDocx } = await import('../../export/chronology/docx.ts');
      return [await chronologyAsDocx(chronology)];
    }
    case 'landscape': {
      const landscape = exportedLandscape(exporting, { ...request, limit: Infinity });
      const tables = [...new Set(request.chart ?? landscapeChart.options)].map((chart) =>
        chartTable(landscape, chart),
      );
      if (format === 'json') return tablesAs(context, tables, 'object');
      return tablesAs(context, format === 'xlsx' ? tables : [stackTables(tables)], format);
    }
    case 'graph':
      return (format === 'gexf' ? toGexf : toGraphml)(await graphOf(context, exporting));
    case 'work':
      return workOf(context, exporting);
    case 'record':
      return [`${JSON.stringify(recordOf(project, exporting.filter.run), undefined, 2)}\n`];
    case 'text-matrix':
    case 'link-matrix':
      return matrixOf(context, exporting, what, format === 'mtx');
    case 'tables':
      return tablesAs(context, allTables(exporting), format === 'json' ? 'object' : format);
    default:
      return tablesAs(context, [TABLES[what](exporting)], format);
  }
}

export async function tablesAs(
  { project, task }: JobContext,
  given: Table[],
  format: ExportFormat | 'object',
): Promise<Chunks> {
  const marked = hasUnfinishedImport(project)
    ? given.map((table) => withColumn(table, 'import_warning', UNFINISHED_NOTICE))
    : given;
  const tables = marked.map((table) => ({
    ...table,
    rows: watched(table.rows, task, `Writing ${table.name}`),
  }));
  if (format === 'xlsx') {
    const { toWorkbook } = await import('../../export/tables/workbook.ts');
    return toWorkbook(tables);
  }
  if (format === 'object') return toJsonObject(tables);
  if (format === 'json') return toJsonArray(tables[0]);
  return format === 'jsonl' ? toJsonLines(tables[0]) : toDelimited(tables[0], format === 'tsv' ? '\t' : ',');
}
