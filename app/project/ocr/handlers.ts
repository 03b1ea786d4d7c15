import type { ocrMethods } from '../../protocol/ocr.ts';
import { countWaitingScans } from '../../store/ocr/scans.ts';
import type { Handlers } from '../context.ts';

export const ocrHandlers: Handlers<typeof ocrMethods> = { 'ocr.waiting': countWaitingScans };
