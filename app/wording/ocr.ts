import type { OcrResult } from '../protocol/ocr.ts';
import { formatCount } from './format.ts';

export function describeOcr({ files, failed }: OcrResult): string {
  if (files === 0) return 'No scans are waiting for OCR.';
  return [
    files > failed && `Read ${formatCount(files - failed, 'file')} by OCR.`,
    failed > 0 && `OCR failed on ${formatCount(failed, 'file')}; the list of attachments says why.`,
  ]
    .filter(Boolean)
    .join(' ');
}
