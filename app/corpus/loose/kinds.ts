// Which files may be documents in themselves. What they really are is settled when they are read.

import type { Source } from '../sources/source.ts';

type FileStart = Pick<Source, 'path' | 'head'>;

const SIGNATURES: [signature: RegExp, format: string][] = [
  [/^\s*%PDF-/, 'PDF'],
  [/^\{\\rtf/, 'RTF'],
  [/^(?:\xef\xbb\xbf)?\s*BEGIN:VCALENDAR/i, 'Invitation'],
  [/^(?:\xef\xbb\xbf)?\s*BEGIN:VCARD/i, 'Contact card'],
  [/^(?:\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP)/s, 'Picture'],
];

const DOCUMENT_NAMES: [name: RegExp, format: string][] = [
  [/\.pdf$/i, 'PDF'],
  [/\.rtf$/i, 'RTF'],
  [/\.do[ct][xm]?$/i, 'Word document'],
  [/\.pp[ts][xm]?$/i, 'PowerPoint presentation'],
  [/\.o[dt][tsp]$/i, 'OpenDocument'],
  [/\.x?html?$/i, 'HTML'],
  [/\.ics$/i, 'Invitation'],
  [/\.vcf$/i, 'Contact card'],
];

/** These are tables first, where their columns allow. */
const TABLE_NAMES: [name: RegExp, format: string][] = [
  [/\.xls[xmb]?$/i, 'Spreadsheet'],
  [/\.[ct]sv$/i, 'Spreadsheet'],
  [/\.(?:txt|text|md)$/i, 'Plain text'],
];

/** A zip that was not unpacked, or Microsoft's older container. */
const OFFICE_CONTAINER = /^(?:PK|\xd0\xcf.\xe0)/;

/** What systems, Office and the makers of archives leave beside the files that matter. */
const BY_PRODUCT =
  /^(?:\._.*|~\$.*|thumbs\.db|archive_browser\.html|(?:readme|licen[cs]e)(?:\.(?:txt|md|html?))?)$/i;

/** Without the ending of a compression that was taken off, or the number of a repeated name in an archive. */
export function fileNameOf({ path }: FileStart): string {
  return path
    .replace(/^.*[\\/]/s, '')
    .replace(/(\.\w+) \(\d+\)$/, '$1')
    .replace(/\.(?:gz|xz|bz2)$/i, '');
}

function formatBy(patterns: [RegExp, string][], text: string): string | undefined {
  return patterns.find(([pattern]) => pattern.test(text))?.[1];
}

function startOf({ head }: FileStart): string {
  return head.toString('latin1', 0, 64);
}

/** The format of a file that is never a table. */
export function documentFormat(source: FileStart): string | undefined {
  return formatBy(SIGNATURES, startOf(source)) ?? formatBy(DOCUMENT_NAMES, fileNameOf(source));
}

export function looseFormat(source: FileStart): string | undefined {
  if (source.head.length === 0) return undefined;
  return (
    documentFormat(source) ??
    formatBy(TABLE_NAMES, fileNameOf(source)) ??
    (OFFICE_CONTAINER.test(startOf(source)) ? 'Office document' : undefined)
  );
}

export function isByProduct(source: FileStart): boolean {
  return BY_PRODUCT.test(fileNameOf(source));
}
