import { AREAS } from '../protocol/overview.ts';
import { REMOVED } from './intake.ts';
import type { Project } from './project.ts';
import { purgeIndex } from './search/indexing.ts';
import { MAILBOX_FILE } from './shifted-copies.ts';

const REMOVING = '(SELECT value FROM json_each(@ids))';

/** Everything computed from the corpus holds some of its words or names. */
const DERIVED = ['runs', 'models', 'arrays', 'preparation', 'citations', 'identities', 'people', 'sample'];

/** Deletes the documents for good. The ledger keeps their places, and the analyst's work on the others stays. */
export function deleteDocuments(project: Project, documents: Int32Array): void {
  const bindings = { ids: `[${documents.join()}]`, reason: REMOVED.reason };
  const keys = `(SELECT key FROM documents WHERE id IN ${REMOVING})`;
  project.write(AREAS, () => {
    project.run(
      `INSERT INTO removed_mail SELECT DISTINCT document, ifnull(ledger.date, documents.date) AS sent, custodian, folder,
         ${MAILBOX_FILE}
       FROM ledger JOIN documents ON documents.id = document
       WHERE document IN ${REMOVING} AND kind = 'mail' AND sent NOT NULL`,
      bindings,
    );
    project.run(
      `UPDATE ledger SET outcome = 'excluded', reason = @reason, document = NULL, date = NULL WHERE document IN ${REMOVING}`,
      bindings,
    );
    project.run(`DELETE FROM links WHERE source IN ${keys}`, bindings);
    project.run(`DELETE FROM documents WHERE id IN ${REMOVING}`, bindings);
    for (const table of DERIVED) project.run(`DELETE FROM ${table}`);
    project.run('DELETE FROM parties WHERE id NOT IN (SELECT party FROM participants)');
    project.run(`DELETE FROM settings WHERE name = 'run'`);
    project.run(
      'DELETE FROM label_keys WHERE label NOT IN (SELECT label FROM document_labels WHERE label NOT NULL)',
    );
    // Edits name people and documents that may now be gone.
    project.run('DELETE FROM edits');
    purgeIndex(project);
  });
}

export function countRemoved(project: Project): number {
  return project.value<number>('SELECT count(*) FROM ledger WHERE reason = ?', REMOVED.reason) ?? 0;
}

/** Rewrites the file and empties its journal, so that no old copy of a page is left in either. */
export function scrubFile(project: Project): void {
  project.run('VACUUM');
  project.row('PRAGMA wal_checkpoint(TRUNCATE)');
}
