import { BULK_KINDS, BULK_REASONS, type BulkReason } from '../../protocol/bulk.ts';
import { readSenders } from '../../store/bulk/bulk.ts';
import type { Project } from '../../store/project.ts';
import type { StoredTopic } from '../../store/topics/topics.ts';

/** From bulk messages that a run's tree lacks to the node of their sender, else that of their kind, else 0. */
export function bulkNodeFinder(
  project: Project,
  reasons: ReadonlyMap<number, BulkReason>,
  topics: StoredTopic[],
  cluster: number,
): (documents: Int32Array) => Int32Array {
  const named = new Map(topics.map(({ id, parent, name }) => [`${parent} ${name}`, id]));
  return (documents) => {
    const senders = readSenders(project, Array.from(documents));
    return documents.map((document) => {
      const reason = reasons.get(document);
      const kind = reason && named.get(`${cluster} ${BULK_KINDS[BULK_REASONS[reason].kind]}`);
      return named.get(`${kind ?? cluster} ${senders.get(document) ?? ''}`) ?? kind ?? 0;
    });
  };
}
