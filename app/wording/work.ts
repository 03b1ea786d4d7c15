import {
  type Stamp,
  type UnplacedWork,
  WORK_KINDS,
  type WorkKind,
  type WorkMerge,
} from '../protocol/work.ts';
import { formatCount } from './format.ts';

export const UNPLACED_REASONS: Record<UnplacedWork['reason'], string> = {
  missing: 'The project does not have the document. Import its source, and then this file again.',
  removed: 'The document was removed from this project.',
  different: 'The document with that id has other content in this project.',
  passage: 'The passage is not in the text here. If it is in a scan, run OCR and import this file again.',
  names: 'The search names a person or a document that this project does not have.',
  sample: 'The document is in your open validation sample. Finish that, and import this file again.',
};

export function describeStamp({ by, at }: Stamp, formatTime: (at: string) => string): string {
  if (by === null) return 'who and when were not recorded';
  return `${by}, ${at === null ? 'time not recorded' : formatTime(at)}`;
}

/** Such as “2 tags, 1 search”. */
export function countKinds(counts: Partial<Record<WorkKind, number>>): string {
  return WORK_KINDS.flatMap((kind) =>
    counts[kind] ? formatCount(counts[kind], kind, kind === 'search' ? 'searches' : undefined) : [],
  ).join(', ');
}

export function describeMerge({ added, changed, removed, unchanged }: WorkMerge): string[] {
  const lines = Object.entries({ Added: added, Changed: changed, 'Took away': removed }).flatMap(
    ([verb, counts]) => (countKinds(counts) === '' ? [] : `${verb} ${countKinds(counts)}.`),
  );
  return [
    ...(lines.length > 0 ? lines : ['Nothing was added or changed.']),
    ...(unchanged > 0 ? [`Here already, or changed here since: ${formatCount(unchanged)}.`] : []),
  ];
}

export function groupUnplaced(unplaced: UnplacedWork[]): { heading: string; ids: string[] }[] {
  return [...Map.groupBy(unplaced, ({ reason }) => reason)].map(([reason, items]) => {
    const counts = [...Map.groupBy(items, ({ kind }) => kind)].map(
      ([kind, { length }]) => [kind, length] as const,
    );
    return {
      heading: `Not merged: ${countKinds(Object.fromEntries(counts))}. ${UNPLACED_REASONS[reason]}`,
      ids: [...new Set(items.map(({ id }) => id))],
    };
  });
}
