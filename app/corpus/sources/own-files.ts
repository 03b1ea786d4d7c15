// What Skein writes beside a corpus is no part of it. Its tables are known by their columns, in `tables/own-exports.ts`.

import type { Source } from './source.ts';
import type { Entry } from '../../protocol/records.ts';
import { WORK_SIGNATURE } from '../../protocol/work.ts';

export type SkipReason = Pick<Extract<Entry, { type: 'skipped' }>, 'reason' | 'readIfNamed'>;

export const REPORT_REASON = 'It is a report that Skein exported.';

const SIGNATURE_BYTES = 1024;
const FOR_PLANC = 'part of what Skein exported for PLANC';

const SIGNATURES: [signature: RegExp, what: string][] = [
  [/^SQLite format 3\0.{52}Skn1/s, 'a Skein project, or a backup of one'],
  [/^\x89PNG.{33}tEXtSoftware\0Skein/s, 'a map that Skein exported'],
  [/^<svg [^>]*aria-label="Map of the clusters"/, 'a map that Skein exported'],
  [/^<\?xml[^>]*>\n<(?:gexf|graphml) .*<(?:attribute|key) id="known_label"/s, 'a graph that Skein exported'],
  [/^\{\s*"skein": "[^"]*",\s*"inputs":/, 'the record of a run that Skein exported'],
  [/^\{\s*"method": "\w+",\s*"k":.*"textHash":|^[\da-f]{64} {2}skein-X0_0\n/s, FOR_PLANC],
  [WORK_SIGNATURE, 'a reviewer’s work that Skein exported; to merge it, import the file by itself'],
];

function isReport(start: string, head: Buffer): boolean {
  return (
    start.startsWith('<!doctype html>') &&
    (start.includes('<meta name="skein-record"') || head.includes('<p class="origin">Skein cluster report'))
  );
}

/** From the text of a PDF, whose bytes do not tell. */
export function isPrintedReport(text: string): boolean {
  return /^Skein cluster report ·/m.test(text.slice(0, SIGNATURE_BYTES));
}

export function isChronology(text: string): boolean {
  return /^Skein chronology · \d{4}-/m.test(text.slice(0, SIGNATURE_BYTES));
}

/** Exported mail is as it was received, so only what stands around it tells. */
function isExportedMbox(start: string, head: Buffer): boolean {
  if (/^From .* remote from skein-export/.test(start)) return true;
  // As format 1 wrote it.
  return start.startsWith('From MAILER-DAEMON ') && /^(?:.+\n)+?X-Skein-Id: /.test(head.toString('latin1'));
}

/**
 * Why a file that Skein wrote is not read. Exported mail is read where the analyst names the file itself,
 * which then lies at a `depth` of 1.
 */
export function reasonToSkipOwnFile({ head, path }: Source, depth: number): SkipReason | undefined {
  const start = head.toString('latin1', 0, SIGNATURE_BYTES);
  const isInExportedZip = /\.zip!\/skein-\d{6,} [^/]*\.eml$/i.test(path);
  if (isInExportedZip || isExportedMbox(start, head))
    return depth === (isInExportedZip ? 2 : 1)
      ? undefined
      : { reason: 'It is mail that Skein exported; to import it, name the file itself.', readIfNamed: true };
  if (isReport(start, head)) return { reason: REPORT_REASON };
  // These hold bare numbers, so only their names tell.
  if (/[/\\]skein-(?:[XS]\d+_\d+|factors_(?:W|H2?))$/.test(path)) return { reason: `It is ${FOR_PLANC}.` };
  const what = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  return what === undefined ? undefined : { reason: `It is ${what}.` };
}
