import { AREAS } from '../../protocol/overview.ts';
import { IS_DIGEST } from './corrections.ts';
import { REMOVED } from './add-document.ts';
import type { Project } from '../project.ts';
import { purgeIndex } from '../search/indexing.ts';
import { MAILBOX_FILE } from './shifted-copies.ts';
import { forgetShiftedSeries } from './shifted-series.ts';
import { deleteCorporaHolding } from '../preparation/earlier-corpora.ts';
import { deleteUnusedCounts } from '../preparation/segments.ts';
import { forgetWords } from './forget-words.ts';
import { LostWords, readVocabulary } from './lost-words.ts';
import { deleteResults, findResults } from './source-removal.ts';
import { dropCarriersOfRemoved, dropUnheldBytes } from './unheld-bytes.ts';

const REMOVING = '(SELECT value FROM json_each(@ids))';

/** Worked out from the whole corpus, and so from these documents too. */
const DERIVED = ['preparation', 'citations', 'identities', 'people'];
/** How the owners of arrays begin that are looked into one by one. Any other is taken to hold the documents. */
const KEPT_ARRAYS = ['run', 'map', 'model', 'preparation', 'corpus until run', 'counts'];

/**
 * Deletes the documents for good, with the runs and models that hold them. The ledger keeps their places, and the
 * analyst's work on the others stays.
 */
export function deleteDocuments(project: Project, documents: Int32Array): { lostOriginals: number } {
  const bindings = { ids: `[${documents.join()}]`, reason: REMOVED.reason };
  const keys = `(SELECT key FROM documents WHERE id IN ${REMOVING})`;
  return project.write(AREAS, () => {
    const before = readVocabulary(project);
    deleteResults(project, findResults(project, [...documents]));
    deleteCorporaHolding(project, new Set(documents));
    project.run(
      `DELETE FROM arrays WHERE ${KEPT_ARRAYS.map((owner) => `owner NOT GLOB '${owner} *'`).join(' AND ')}`,
    );
    deleteUnusedCounts(project);
    project.run(
      `INSERT INTO removed_mail SELECT DISTINCT document, ifnull(ledger.date, documents.date) AS sent, custodian, folder,
         ${MAILBOX_FILE}
       FROM ledger JOIN documents ON documents.id = document
       WHERE document IN ${REMOVING} AND kind = 'mail' AND sent NOT NULL`,
      bindings,
    );
    project.run(
      `UPDATE ledger SET outcome = 'excluded', reason = @reason, cause = 'removed', document = NULL, date = NULL, points = NULL
       WHERE document IN ${REMOVING}`,
      bindings,
    );
    // An export names each document by its key, which a kept draft has no fingerprint of.
    project.run(
      `INSERT OR IGNORE INTO fingerprints SELECT digest_of('id:' || key), id FROM documents WHERE id IN ${REMOVING}`,
      bindings,
    );
    project.run(
      `INSERT OR IGNORE INTO fingerprints SELECT digest_of('id:' || key), document FROM former_keys
       WHERE document IN ${REMOVING} AND ${IS_DIGEST}`,
      bindings,
    );
    project.run(`INSERT INTO removed_documents SELECT id FROM documents WHERE id IN ${REMOVING}`, bindings);
    forgetShiftedSeries(project);
    project.run(`DELETE FROM links WHERE source IN ${keys}`, bindings);
    project.run(`DELETE FROM documents WHERE id IN ${REMOVING}`, bindings);
    for (const table of DERIVED) project.run(`DELETE FROM ${table}`);
    project.run('DELETE FROM parties WHERE id NOT IN (SELECT party FROM participants)');
    for (const [table, key] of [
      ['rules_in_force', 'rule'],
      ['rules', 'id'],
    ])
      project.run(`DELETE FROM ${table} WHERE ${key} NOT IN (SELECT rule FROM rule_documents)`);
    project.run(
      'DELETE FROM label_keys WHERE label NOT IN (SELECT label FROM document_labels WHERE label NOT NULL)',
    );
    // Edits name people and documents that may now be gone.
    project.run('DELETE FROM edits');
    // So do the words that the analyst let through the pseudonyms.
    project.run(`UPDATE report_choices SET value = json_remove(value, '$.reveal')`);
    project.run('DELETE FROM tag_keys WHERE tag NOT IN (SELECT tag FROM tags)');
    const lostOriginals = dropCarriersOfRemoved(project);
    dropUnheldBytes(project);
    purgeIndex(project);
    forgetWords(project, new LostWords(before, readVocabulary(project)));
    return { lostOriginals };
  });
}

/** Documents, however many copies of each the ledger lists. */
export function countRemoved(project: Project): number {
  return project.value<number>('SELECT count(*) FROM removed_documents') ?? 0;
}

/** A removal deletes the preparation, and none is made until the file has been scrubbed. */
export function mayNeedScrubbing(project: Project): boolean {
  return project.value('SELECT 1 FROM preparation') === undefined && countRemoved(project) > 0;
}
