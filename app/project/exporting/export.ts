import { extname, resolve } from 'node:path';
import { toGexf, toGraphml } from '../../export/graph.ts';
import { checkWritable, type Chunks, writeWhole } from '../../export/output.ts';
import type { Table } from '../../export/tables/table.ts';
import { toDelimited, toJsonArray, toJsonLines, toJsonObject } from '../../export/tables/text.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  type ExportFormat,
  type ExportName,
  type ExportRequest,
  type ExportResult,
  EXPORTS,
} from '../../protocol/exporting.ts';
import { conditionsOf, type Filter } from '../../protocol/filter.ts';
import type { JobContext } from '../context.ts';
import { warnOfHiddenPredictions } from '../prediction/hidden.ts';
import { graphOf } from './graph.ts';
import { mboxOf } from './mail.ts';
import { pictureOfMap } from './map.ts';
import { matrixOf } from './matrices.ts';
import { namingFor } from './naming.ts';
import { refuseOwnFile } from './own-files.ts';
import { recordOf } from './record.ts';
import { renderReport } from './report.ts';
import { pinRun, watched } from './scope.ts';
import { allTables, TABLES } from './tables.ts';

/** Pixels for each unit of the SVG: sharp in print. */
const PNG_SCALE = 2.5;

/** The exports that cannot keep to any filter, with the conditions that they can. */
const CONDITIONS_TAKEN: Partial<Record<ExportName, (keyof Filter)[]>> = {
  report: ['clusters'],
  map: ['clusters'],
  clusters: ['clusters'],
  ledger: [],
  sources: [],
  'label-conflicts': [],
  record: [],
  terms: [],
  'text-matrix': [],
  'link-matrix': [],
};

/** Refuses what could never be written. Returns the format that the file's extension asks for. */
export function checkExport({ what, out, omitText, pseudonyms, filter }: ExportRequest): ExportFormat {
  const formats: readonly ExportFormat[] = EXPORTS[what].formats;
  const format = formats.find(
    (extension) =>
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
  if ((pseudonyms || omitText) && what !== 'report' && what !== 'map') {
    throw new SkeinError('usage', 'Only a report or a map can leave out quoted text or use pseudonyms.');
  }
  const taken = CONDITIONS_TAKEN[what];
  if (taken && conditionsOf(filter).some((condition) => !taken.includes(condition))) {
    const rule =
      taken.length > 0 ? 'can be narrowed only by cluster' : 'covers the whole project, and takes no filter';
    throw new SkeinError('usage', `The export “${what}” ${rule}.`);
  }
  checkWritable(resolve(out));
  return format;
}

export async function exportFile(context: JobContext, given: ExportRequest): Promise<ExportResult> {
  const { project } = context;
  const format = checkExport(given);
  const out = resolve(given.out);
  await refuseOwnFile(project, out);
  warnOfHiddenPredictions(context, given);
  const request = { ...given, filter: pinRun(project, given.filter) };
  return {
    what: given.what,
    out,
    format,
    bytes: await writeWhole(out, await contentOf(context, request, format)),
  };
}

async function contentOf(context: JobContext, request: ExportRequest, format: ExportFormat): Promise<Chunks> {
  const { project, browser } = context;
  const { what, filter } = request;
  if (what === 'mail' || format === 'mbox') return mboxOf(context, filter);
  switch (what) {
    case 'report': {
      const html = await renderReport(context, request);
      return [format === 'pdf' ? await browser.printPdf(html) : html];
    }
    case 'map': {
      const { svg, width, height } = await pictureOfMap(context, request, namingFor(project, request));
      const size = { width: Math.round(width * PNG_SCALE), height: Math.round(height * PNG_SCALE) };
      return [format === 'png' ? await browser.renderPng(svg.source, size) : svg.source];
    }
    case 'graph':
      return (format === 'gexf' ? toGexf : toGraphml)(await graphOf(context, filter));
    case 'record':
      return [`${JSON.stringify(recordOf(project, filter.run), undefined, 2)}\n`];
    case 'text-matrix':
    case 'link-matrix':
      return matrixOf(context, what, format === 'mtx');
    case 'tables':
      return tablesAs(context, allTables(project, filter), format === 'json' ? 'object' : format);
    default:
      return tablesAs(context, [TABLES[what](project, filter)], format);
  }
}

export async function tablesAs(
  { task }: JobContext,
  given: Table[],
  format: ExportFormat | 'object',
): Promise<Chunks> {
  const tables = given.map((table) => ({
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
