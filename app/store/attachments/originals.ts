import type { MboxFrame, OriginalForm } from '../../protocol/originals.ts';
import type { Project } from '../project.ts';
import { restoreBytes, type StoredBytes } from './contents.ts';

export interface Original {
  form: OriginalForm;
  /** Exactly as received; from an mbox, without its `From ` line and quoting. */
  bytes: Buffer;
  frame?: MboxFrame;
}

/** That of the copy which the document was made from, or of another where that one is not an internet message. */
export function readOriginal(project: Project, document: number): Original | undefined {
  const row = project.row<StoredBytes & { form: OriginalForm; frame: string | null }>(
    `SELECT form, sha256, cuts, compressed, frame FROM ledger JOIN originals ON originals.id = original WHERE document = ?
     ORDER BY form != 'mime', form != 'msg', outcome != 'kept', ledger.id LIMIT 1`,
    document,
  );
  if (!row) return undefined;
  const frame = row.frame === null ? undefined : (JSON.parse(row.frame) as MboxFrame);
  return { form: row.form, bytes: restoreBytes(project, row), frame };
}

/** Outlook keeps a message as properties, so no import can give its bytes. */
export function isOnlyFromOutlook(project: Project, document: number): boolean {
  const sql = `SELECT min(format IN ('Outlook PST', 'Outlook OST', 'Outlook MSG', 'Outlook for Mac'))
    FROM ledger JOIN sources ON sources.id = source WHERE document = ?`;
  return project.value(sql, document) === 1;
}
