import type { Extraction } from '../../protocol/attachments.ts';
import type { RecognisedPage } from '../../store/ocr/scans.ts';
import { formatCount } from '../../wording/format.ts';

/** Clean print gets about 90. Handwriting, photographs and other languages mostly get less than this. */
const LEAST_CONFIDENCE = 60;

/** The file with the text of its scans, each on its page. A file that had a fault before keeps it. */
export function withRecognisedPages(before: Extraction, pages: RecognisedPage[]): Extraction {
  const texts = before.text.replace(/\f$/, '').split('\f');
  for (const { page, text } of pages) {
    while (texts.length <= page) texts.push('');
    // A scan may carry a little text of its own, such as a stamp.
    texts[page] = [text.replaceAll('\f', ' ').normalize(), texts[page].trim()].filter(Boolean).join('\n');
  }
  const hadFault = before.outcome !== 'needs-ocr';
  return {
    type: before.type,
    outcome: hadFault ? before.outcome : pages.some(({ fault }) => fault) ? 'failed' : 'read',
    reason: [hadFault ? before.reason : '', ...describe(pages)].filter(Boolean).join(' '),
    text: before.type === 'pdf' || texts.length > 1 ? `${texts.join('\f')}\f` : texts[0],
  };
}

function describe(pages: RecognisedPage[]): string[] {
  const failed = pages.filter(({ fault }) => fault);
  const read = pages.filter(({ fault }) => !fault);
  const unsure = read.filter(({ text, confidence }) => text && confidence < LEAST_CONFIDENCE);
  const count = ({ length }: RecognisedPage[]): string => formatCount(length, 'page');
  const sentences: string[] = [];
  if (read.length > 0)
    sentences.push(`OCR read ${count(read)}${read.some(({ text }) => text) ? '' : ' and found no text'}.`);
  if (unsure.length > 0) sentences.push(`It is unsure of ${count(unsure)}.`);
  if (failed.length > 0)
    sentences.push(`OCR failed on ${count(failed)}. Page ${failed[0].page + 1}: ${failed[0].fault}`);
  return sentences;
}
