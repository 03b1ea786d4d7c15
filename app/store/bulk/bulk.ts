import { BULK_REASONS, type BulkReason } from '../../protocol/bulk.ts';
import { loadRunArrays } from '../clusters/runs.ts';
import type { OutlineRow } from '../preparation/outline.ts';
import type { Project } from '../project.ts';

const CODES = [undefined, ...(Object.keys(BULK_REASONS) as BulkReason[])];

export type MailHead = Pick<OutlineRow, 'id' | 'title' | 'mail'>;

export function readMailHeads(project: Project): Iterable<MailHead> {
  return project.each(
    `SELECT id, title, details ->> '$.mail' AS mail FROM documents JOIN bodies ON document = id
     WHERE kind = 'mail' ORDER BY id`,
  );
}

/** By document: its sender's main address, or else name. */
export function readSenders(project: Project, documents: number[]): Map<number, string> {
  const rows = project.rows<{ document: number; sender: string }>(
    `SELECT document, iif(address = '', name, address) AS sender
     FROM json_each(?) listed CROSS JOIN participants ON document = listed.value AND role = 'from'
     JOIN identities USING (party) JOIN people ON people.id = person`,
    JSON.stringify(documents),
  );
  return new Map(rows.map(({ document, sender }) => [document, sender]));
}

export function encodeBulkReasons(documents: Int32Array, reasons: Map<number, BulkReason>): Uint8Array {
  return Uint8Array.from(documents, (document) => CODES.indexOf(reasons.get(document)));
}

export function readBulkReason(project: Project, run: number, id: number): BulkReason | undefined {
  const { documents, bulk } = project.shared.cached('bulk mail', ['corpus', 'runs'], run, () =>
    loadRunArrays(project, run, ['documents', 'bulk']),
  );
  return bulk && CODES[bulk[documents.indexOf(id)]];
}

/** By document. Undefined where the run has no branch of bulk mail. */
export function readBulkReasons(project: Project, run: number): Map<number, BulkReason> | undefined {
  const { documents, bulk } = loadRunArrays(project, run, ['documents', 'bulk']);
  if (!bulk) return undefined;
  const reasons = new Map<number, BulkReason>();
  bulk.forEach((code, row) => {
    const reason = CODES[code];
    if (reason) reasons.set(documents[row], reason);
  });
  return reasons;
}
