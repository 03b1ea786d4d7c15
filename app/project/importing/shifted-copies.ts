import { fingerprintsOf } from '../../corpus/mail/fingerprints.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { keyOfDocument } from '../../store/documents/documents.ts';
import type { AddOutcome } from '../../store/importing/add-document.ts';
import { shareAttachments } from '../../store/importing/attachments.ts';
import { readPreparedArrays } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import {
  type Copy,
  foldDocuments,
  forgetFingerprints,
  isInUse,
  saveCopies,
} from '../../store/importing/shifted-copies.ts';
import type { PreparedArrays } from '../preparation/stored.ts';
import { handOverLabel } from './labels.ts';
import { findSendings } from './sendings.ts';

export interface CopyChanges {
  /** Documents that turned out to be copies, and are gone. */
  folded: number[];
  /** Copies that turned out to be sent separately, as they were before they got documents of their own. */
  parted: Copy[];
}

/**
 * Decides which messages are copies with a shifted Date. It goes by all the mail in the project, and not by what
 * came first, so the order of imports does not matter. `add` stores and indexes a record. Documents that
 * carry work stay apart, unless there is a `merge` to hand that work over.
 */
export function settleShiftedCopies(
  project: Project,
  add: (record: DocumentRecord) => AddOutcome,
  merge?: (successors: Map<number, number>) => void,
): CopyChanges {
  const { sendings, save } = findSendings(project);
  const prepared = sendings.length === 0 ? 0 : lastPrepared(project);
  const successors = new Map<number, number>();
  const parted: Copy[] = [];
  /** Stores the copy under a key: as a new document, or as a duplicate that supplies its Bcc. */
  const move = ({ record }: Copy, key: string): AddOutcome => {
    const fingerprints = [record.id, ...fingerprintsOf(record)];
    forgetFingerprints(project, { ...record, fingerprints });
    return add({ ...record, fingerprints: [key, ...fingerprints] });
  };
  const homes = sendings.flatMap((copies) => {
    const owners = copies.filter(({ document, record }) => keyOfDocument(project, document) === record.id);
    if (owners.length === 0) {
      parted.push(copies[0]);
      const { document } = move(copies[0], copies[0].record.id);
      if (document === null) return [];
      shareAttachments(project, copies[0].document, document);
      return [{ document, copies }];
    }
    if (copies.length === 1) return [{ document: copies[0].document, copies }];
    const inUse = new Set(
      owners.filter((copy) => !merge && isInUse(project, copy, prepared)).map(({ document }) => document),
    );
    // A document from an earlier import keeps its id.
    const { document: home } =
      owners.find(({ document }) => inUse.has(document)) ??
      owners.find(({ document }) => document <= prepared) ??
      owners[0];
    for (const { document } of owners)
      if (document !== home && !inUse.has(document)) successors.set(document, home);
    return Array.from(
      Map.groupBy(copies, ({ document }) => (inUse.has(document) ? document : home)),
      ([document, held]) => ({ document, copies: held }),
    );
  });

  for (const [copy, successor] of successors) handOverLabel(project, copy, successor);
  if (merge) merge(successors);
  else foldDocuments(project, successors);
  for (const { document, copies } of homes) {
    const key = keyOfDocument(project, document) ?? '';
    for (const copy of copies) if (copy.document !== document && copy.record.id !== key) move(copy, key);
    saveCopies(project, document, copies);
  }
  save(new Map(homes.flatMap(({ document, copies }) => copies.map((copy) => [copy, document]))));
  return { folded: [...successors.keys()], parted };
}

function lastPrepared(project: Project): number {
  return readPreparedArrays<PreparedArrays>(project, ['documents'])?.documents.at(-1) ?? 0;
}
