import type { AnalysisView } from '../../app/protocol/analyses.ts';
import { formatNumber } from '../ui/format.ts';

/** Begins with the number that its lists and its map show. */
export function formatSize({ documents, setAside }: Pick<AnalysisView, 'documents' | 'setAside'>): string {
  return formatNumber(documents - setAside) + (setAside > 0 ? ` + ${formatNumber(setAside)} set aside` : '');
}
