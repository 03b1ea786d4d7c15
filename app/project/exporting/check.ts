import { extname, resolve } from 'node:path';
import { checkNewFolder } from '../../export/folder.ts';
import { checkWritable } from '../../export/output.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  type ExportFormat,
  type ExportKind,
  exportKind,
  type ExportRequest,
  EXPORTS,
} from '../../protocol/exporting.ts';
import { conditionsOf } from '../../requests/filter.ts';

const KINDS: ExportKind[] = Object.values(EXPORTS);

/** Refuses what could never be written. Returns the format that the file's extension asks for. */
export function checkExport(request: ExportRequest): ExportFormat {
  const format = formatOf(request);
  const refusal = refusalOf(request);
  if (refusal) throw new SkeinError('usage', refusal);
  (exportKind(request.what).target === 'folder' ? checkNewFolder : checkWritable)(resolve(request.out));
  return format;
}

function formatOf({ what, out }: ExportRequest): ExportFormat {
  const { target } = exportKind(what);
  const formats: readonly ExportFormat[] = EXPORTS[what].formats;
  const ending = extname(out).slice(1).toLowerCase();
  const isTaken = ending === 'skein' || KINDS.some((kind) => kind.formats.includes(ending));
  if (target === 'folder' || (target === 'signed file' && !isTaken)) return formats[0];
  const format = formats.find((extension) => extension === (ending === 'htm' ? 'html' : ending));
  if (format) return format;
  throw new SkeinError(
    'usage',
    `To export ${what}, name a file that ends in ${formats.map((extension) => `.${extension}`).join(' or ')}.`,
  );
}

/** A setting is never ignored, since that could hand over what the analyst meant to keep back. */
function refusalOf(request: ExportRequest): string | undefined {
  const { what, omitText, pseudonyms, filter } = request;
  const kind = exportKind(what);
  if (omitText && !kind.canOmitText) return 'Only a report or a map can leave out quoted text.';
  if (pseudonyms && !kind.takesPseudonyms)
    return 'Only a report, a map, a landscape or a table of attachments, ties, domains or custodians can use pseudonyms.';
  if (kind.takesNoFilter && conditionsOf(filter).length > 0)
    return 'The record of a run covers all of its documents, and takes no filter.';
  if (kind.neverFolded && filter.unit === 'family')
    return `An export of ${what} holds every publication, and cannot fold families.`;
  const values: Record<string, unknown> = request;
  const isGiven = (setting: string): boolean => values[setting] !== undefined;
  return KINDS.find((other) => other !== kind && other.own?.settings.some(isGiven))?.own?.refusal;
}
