import type { AttachmentTally } from '../protocol/ledger.ts';
import { formatCount } from './format.ts';

const was = (count: number): string => (count === 1 ? 'was' : 'were');

/** The same words wherever files are accounted for. */
export function describeUnread(tally: AttachmentTally): string {
  const { total, notRead, needsOcr, encrypted, unsupported, failed, nameOnly, passedOver, loose } = tally;
  const causes = [
    needsOcr > 0 && `${formatCount(needsOcr)} waiting for OCR`,
    encrypted > 0 && `${formatCount(encrypted)} encrypted`,
    unsupported > 0 && `${formatCount(unsupported)} unsupported`,
    failed > 0 &&
      `${formatCount(failed)} failed${nameOnly > 0 ? ` (${formatCount(nameOnly)} known only by name)` : ''}`,
  ].filter(Boolean);
  const files =
    loose > 0 && loose < total
      ? `${formatCount(total)} attachments and loose files`
      : formatCount(total, loose > 0 ? 'loose file' : 'attachment');
  const logos =
    passedOver > 0
      ? `; ${formatCount(passedOver)} ${was(passedOver)} passed over as ${passedOver === 1 ? 'a logo' : 'logos'}`
      : '';
  return notRead > 0
    ? `Of ${files}, ${formatCount(notRead)} ${was(notRead)} not read: ${causes.join(', ')}${logos}.`
    : `Of ${files}, none was left unread${logos}.`;
}
