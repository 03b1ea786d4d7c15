import { fingerprintsAt } from '../../corpus/mail/fingerprints.ts';
import { SHIFTS } from '../../corpus/mail/shifts.ts';
import type { DocumentRecord, Origin } from '../../protocol/records.ts';
import { documentWithFingerprint } from '../../store/importing/fingerprints.ts';
import type { Project } from '../../store/project.ts';
import { readRemovedMail } from '../../store/importing/shifted-copies.ts';

/**
 * Returns a test for whether a new message is a removed one under a shifted Date. Only fingerprints are left to
 * compare it with, so it is fingerprinted again under each Date that a removed message had.
 */
export function createRemovalCheck(project: Project): (record: DocumentRecord, origin: Origin) => boolean {
  const removed = readRemovedMail(project);
  const byDocument = Map.groupBy(removed, ({ document }) => document);
  const secondOf = (date: number): number => Math.floor(date / 1000);
  const seconds = new Set(removed.map(({ date }) => (date === null ? null : secondOf(date))));

  return (record, { source, custodian = '', folder = '' }) => {
    const { date, mail, addressing } = record;
    if (removed.length === 0 || date === null || !mail || addressing === undefined) return false;
    const dates = SHIFTS.map((shift) => date + shift).filter(
      (other) => seconds.has(null) || seconds.has(secondOf(other)),
    );
    if (
      dates.length === 0 ||
      record.fingerprints.some((own) => documentWithFingerprint(project, own) !== undefined)
    )
      return false;
    return fingerprintsAt({ ...record, mail }, dates, addressing).some((fingerprints) => {
      const [sameContent, sameId] = fingerprints.map((text) => documentWithFingerprint(project, text));
      const places = sameContent === undefined ? undefined : byDocument.get(sameContent);
      // In a folder that held the removed message too, it was sent again.
      return (
        places !== undefined &&
        (sameId === sameContent ||
          places.every(
            (place) =>
              place.custodian !== custodian || place.folder !== folder || (place.file ?? source) !== source,
          ))
      );
    });
  };
}
