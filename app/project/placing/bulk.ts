// Recognising bulk mail takes all of a project's mail. A new message is judged by what the run found of its sender.

import { isAutomaticReply } from '../../corpus/bulk/wording.ts';
import { readSubject } from '../../corpus/cleaning/subjects.ts';
import { total } from '../../numeric/dense.ts';
import type { BulkReason } from '../../protocol/bulk.ts';
import { countSentNodes, readTitlesAndSenders } from '../../store/placing/neighbours.ts';
import type { Placement } from '../../store/placing/placements.ts';
import type { Project } from '../../store/project.ts';

/** Of a sender's messages in the run. Bulk mail may be set aside unread, so the rule errs towards personal mail. */
const LEAST_BULK = { count: 3, share: 0.9 };

/** Those of `documents` that go to the cluster `bulk`, which is the run's last. */
export function placeBulkMail(
  project: Project,
  run: number,
  bulk: number,
  documents: Int32Array,
): Placement[] {
  const amounts = new Float32Array(bulk).fill(1, -1);
  const candidates = readTitlesAndSenders(project, documents).filter(
    ({ title }) => isAutomaticReply(title) || readSubject(title).relation === 'new',
  );
  const bySender = Map.groupBy(candidates, ({ sender }) => sender);
  return [...bySender].flatMap(([sender, messages]) => {
    const nodes = sender === null ? [] : countSentNodes(project, run, sender);
    const inBulk = nodes.filter(({ cluster }) => cluster === bulk);
    const [sent, found] = [nodes, inBulk].map((some) => total(some.map(({ count }) => count)));
    const isBulkSender = found >= Math.max(LEAST_BULK.count, LEAST_BULK.share * sent);
    const topic = isBulkSender ? inBulk[0].topic : null;
    return messages
      .filter(({ title }) => isBulkSender || isAutomaticReply(title))
      .map(({ document }) => ({ document, cluster: bulk, topic, typicality: 0, amounts }));
  });
}

/** For a message that was placed in the bulk mail. */
export function reasonOfPlaced(project: Project, document: number): BulkReason {
  const [{ title }] = readTitlesAndSenders(project, Int32Array.of(document));
  return isAutomaticReply(title) ? 'automatic-reply' : 'known-sender';
}
