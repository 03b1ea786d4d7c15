import { SkeinError } from '../../protocol/errors.ts';
import { MAX_HEADER_BYTES } from '../../protocol/limits.ts';
import { HEADERS_TOO_LARGE } from '../sources/faults.ts';

/** The MIME parser has this limit too, but it does not count line ends, and plain messages never reach it. */
export function checkHeaderSize(message: Buffer): void {
  if (message.length <= MAX_HEADER_BYTES) return;
  const endsInTime = ['\n\n', '\n\r\n', '\r\r'].some((gap) =>
    message.subarray(0, MAX_HEADER_BYTES - 1 + gap.length).includes(gap),
  );
  if (!endsInTime) throw new SkeinError('limit', HEADERS_TOO_LARGE);
}
