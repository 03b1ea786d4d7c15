import type { Area } from '../../app/protocol/overview.ts';

export const WORK_AREAS: readonly Area[] = [
  'corpus',
  'work',
  'tags',
  'notes',
  'labels',
  'findings',
  'searches',
];
