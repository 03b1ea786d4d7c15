import { resolve } from 'node:path';
import { chronologyAsHtml } from '../../export/chronology/html.ts';
import { KEYWORDS_SHOWN } from '../../export/report/clusters.ts';
import { toGexf, toGraphml } from '../../export/graph.ts';
import { type Chunks, writeWhole } from '../../export/output.ts';
import { chartTable, stackTables } from '../../export/tables/landscape.ts';
import { type Table, withColumn } from '../../export/tables/table.ts';
import { toDelimited, toJsonArray, toJsonLines, toJsonObject } from '../../export/tables/text.ts';
import { signPng } from '../../export/sign-png.ts';
import {
  type ExportFormat,
  exportKind,
  type ExportRequest,
  type ExportResult,
} from '../../protocol/exporting.ts';
import { landscapeChart } from '../../protocol/landscape.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { JobContext } from '../context.ts';
import { exportLoadFile } from '../load-files/export.ts';
import { warnOfWithheld } from '../load-files/withholding.ts';
import { exportForPlanc } from '../planc/export.ts';
import { warnOfHiddenPredictions } from '../prediction/hidden.ts';
import { checkExport } from './check.ts';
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

export async function exportFile(context: JobContext, given: ExportRequest): Promise<ExportResult> {
  const { project } = context;
  const format = checkExport(given);
  const out = resolve(given.out);
  if (exportKind(given.what).target !== 'folder') await refuseOwnFile(project, out);
  warnOfHiddenPredictions(context, given);
  const exporting = await openExport(project, given);
  if (given.what === 'load-file' || given.what === 'planc') {
    const write = given.what === 'planc' ? exportForPlanc : exportLoadFile;
    return { what: given.what, out, format, ...(await write(context, exporting, { ...given, out })) };
  }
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
  if (what === 'load-file' || what === 'planc') throw new Error(`An export of ${what} is a folder.`);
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
